from loaders.lexicon import read_lexicon
from loaders.records import Relation, Word


def test_an_omw_tab_file(write):
    lexicon = read_lexicon(
        write(
            "# Mini\tfra\thttp://example.org\tCC0\n00001740-s\tfra:lemma\tapte\n"
            '00001740-a\tfra:def\t0\t"Qui" peut\n00002000-n\tlemma\tpomme_de_terre\n',
            "mini.tab",
        )
    )
    assert (lexicon.name, lexicon.kind) == ("mini", "translation")
    assert [sense[:4] for sense in lexicon.senses] == [
        ("00001740-a", (Word("apte", "fr"),), "a", '"Qui" peut'),
        ("00002000-n", (Word("pomme de terre", "fr"),), "n", ""),
    ]


def test_wn_lmf(write):
    lexicon = read_lexicon(
        write("""<?xml version="1.0"?><!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
        <LexicalResource><Lexicon id="mini" language="en">
          <LexicalEntry id="e1"><Lemma writtenForm="hot" partOfSpeech="a"/>
            <Sense id="s1" synset="y1"><SenseRelation relType="antonym" target="s2"/>
              <Count>7</Count></Sense></LexicalEntry>
          <LexicalEntry id="e2"><Lemma writtenForm="cold" partOfSpeech="a"/>
            <Sense id="s2" synset="y2"><SenseRelation relType="antonym" target="s1"/></Sense>
          </LexicalEntry>
          <Synset id="y1" partOfSpeech="s"><Definition>very warm</Definition>
            <SynsetRelation relType="hyponym" target="y2"/></Synset>
          <Synset id="y2" partOfSpeech="a"/>
        </Lexicon></LexicalResource>""")
    )
    assert (lexicon.name, lexicon.kind) == ("mini", "dictionary")
    assert lexicon.senses[0][:4] == ("y1", (Word("hot", "en", 1, 7),), "a", "very warm")
    assert lexicon.relations == [
        Relation("y1", "antonym", "y2", "hot", "cold"),
        Relation("y2", "hypernym", "y1"),
    ]


def test_wn_lmf_on_princeton_ids_is_a_translation(write):
    lexicon = read_lexicon(
        write("""<LexicalResource><Lexicon id="omw-fr" language="fr">
          <LexicalEntry id="e"><Lemma writtenForm="apte"/><Sense id="s" synset="omw-fr-00001740-a"/>
          </LexicalEntry><Synset id="omw-fr-00001740-a" partOfSpeech="a"/>
        </Lexicon></LexicalResource>""")
    )
    assert (lexicon.kind, lexicon.senses[0].id) == ("translation", "00001740-a")
