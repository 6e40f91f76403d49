import shutil

import pytest

from loaders.errors import InputError
from loaders.lexicon.wordnet import read_wordnet
from loaders.records import Relation, Word

FILES = {
    "data.noun": "  1 A licence.\n"
    '00000001 05 n 02 sea_cow 0 Manatee 0 001 @ 00000002 n 0000 | a slow mammal; "it grazes"\n'
    "00000002 05 n 01 animal 0 001 ~ 00000001 n 0000 | a living thing\n",
    "data.adj": "00000003 00 a 02 warm 0 hot(p) 0 001 ! 00000004 a 0201 | of high temperature\n"
    "00000004 00 s 01 cold 0 001 ! 00000003 a 0102 | of low temperature\n",
    "index.adj": "hot a 2 0 2 0 00000009 00000003\n",
    "index.sense": "hot%3:00:00:: 00000003 2 17\n",
    **dict.fromkeys(["data.verb", "data.adv", "index.noun", "index.verb", "index.adv"], ""),
}


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "dict").mkdir()
    for name, text in FILES.items():
        (path / name).write_text(text, "utf-8", newline="\r\n")
    return path


def test_synsets_become_senses_and_each_relation_comes_once(folder):
    lexicon = read_wordnet(folder)
    cow, _, hot, _ = lexicon.senses
    assert (cow.id, cow.domain, cow.definition) == ("00000001-n", "noun.animal", "a slow mammal")
    assert [word.text for word in cow.words] == ["Manatee", "sea cow"]
    assert Word("hot", "en", 2, 17) in hot.words
    assert lexicon.relations == [
        Relation("00000001-n", "hypernym", "00000002-n"),
        Relation("00000003-a", "antonym", "00000004-a", "hot", "cold"),
    ]


def test_a_copy_with_no_counts_keeps_its_ranks(folder):
    (folder / "index.sense").unlink()
    assert Word("hot", "en", 2, 0) in read_wordnet(folder).senses[2].words


@pytest.mark.parametrize("packing", ["zip", "gztar"])
def test_an_archive_reads_as_its_folder(folder, packing):
    archive = shutil.make_archive(str(folder.with_name("packed")), packing, folder)
    assert read_wordnet(archive) == read_wordnet(folder)


def test_damage_is_named(folder):
    (folder / "data.verb").write_text("00000005 29 v zz run\n", "utf-8")
    with pytest.raises(InputError, match=r"line 1 of data\.verb"):
        read_wordnet(folder)
    (folder / "data.verb").unlink()
    with pytest.raises(InputError, match=r"lacks data\.verb"):
        read_wordnet(folder)
