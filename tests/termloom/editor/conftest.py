import pytest

from loaders.records import Concept, Label, Thesaurus
from termloom.building.starter import read_starter
from termloom.editor.encoder import EncoderChoice
from termloom.editor.labels.label_index import LabelIndex

TREE = {
    "animals": ["birds", "mammals", "insects"],
    "birds": ["owls", "herons", "songbirds", "birds of prey"],
    "songbirds": ["finches", "thrushes", "wrens"],
    "mammals": ["otters", "bats", "deer", "foxes"],
    "insects": ["beetles", "moths", "bees"],
    "buildings": ["cafés", "churches", "barns", "railway stations"],
    "vehicles": ["automobiles", "bicycles", "lorries", "buses"],
    "countries": ["Netherlands", "Peru", "United States"],
    "policies": ["Common Agricultural Policy", "nature conservation"],
    "media": ["radio", "newspapers"],
}


@pytest.fixture(scope="session")
def general():
    return read_starter().model()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return EncoderChoice().open("en", tmp_path_factory.mktemp("encodings"))


@pytest.fixture(scope="session")
def thesaurus():
    """Each concept's URI is its label. Animals are also filed under a heading."""
    parents = {child: parent for parent, children in TREE.items() for child in children}
    concepts = {
        name: Concept(name, [Label(name, "en")], broader=[parents[name]] if name in parents else [])
        for name in TREE | parents
    }
    concepts["Common Agricultural Policy"].labels.append(Label("CAP", "en", "alternative"))
    for name in TREE["songbirds"] + TREE["birds"] + TREE["mammals"]:
        concepts[name].broader.append("zoology")
    others = [
        Concept("zoology", [Label("N.01 Zoology", "en")], notation="N.01", heading=True),
        Concept("wireless", [Label("wireless", "en")], deprecated=True, replaced_by=["tuner"]),
        Concept("tuner", [Label("tuner", "en")], deprecated=True, replaced_by=["radio"]),
        Concept("crane bird", [Label("crane", "en")], broader=["birds"]),
        Concept("crane machine", [Label("crane", "en")], broader=["vehicles"]),
    ]
    return Thesaurus("nature", concepts=[*concepts.values(), *others])


@pytest.fixture(scope="session", params=["encoder", "no encoder"])
def index(request, thesaurus, general):
    encoder = request.getfixturevalue("encoder") if request.param == "encoder" else None
    return LabelIndex.build(thesaurus, "en", general, encoder)
