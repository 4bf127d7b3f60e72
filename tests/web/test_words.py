"""The page's texts, in both languages."""

from pathlib import Path

import scorer.web
from scorer.game.awards import AwardKind
from scorer.game.stakes import GoalKind
from scorer.game.tally import OfferKind
from scorer.referee.calls import Doubt, Status
from scorer.tracking.quality import PictureFault

WORDS = Path(scorer.web.__file__).parent / "static" / "js" / "words"

KEYS = """async (names) => {
    const load = async (name) => (await import(`/static/js/words/${name}.js`)).default;
    const keys = (tree) => Object.entries(tree).flatMap(([key, twig]) =>
        typeof twig === "object" ? keys(twig).map((inner) => `${key}.${inner}`) : [`${key}: ${typeof twig}`]);
    const modules = { page: { en: await load("en"), de: await load("de") } };
    for (const name of names) modules[name] = await load(name);
    return Object.entries(modules).map(([name, { en, de }]) => [name, keys(en), keys(de)]);
}"""
NAMES = 'async (table) => Object.keys((await import("/static/js/words/en.js")).default[table])'


def test_every_text_has_both_languages_and_all_that_the_server_names_has_a_text(serve, open_page):
    page = open_page(serve("play", "--source", "none").url)
    names = [path.stem for path in WORDS.glob("*.js") if path.stem not in ("en", "de")]
    for name, english, german in page.evaluate(KEYS, names):
        assert english and set(english) == set(german), name

    tables = {"statuses": Status, "doubts": Doubt, "pictureFaults": PictureFault, "awards": AwardKind}
    for table, kinds in (tables | {"goals": GoalKind, "offerQuestions": OfferKind}).items():
        assert set(kinds) <= set(page.evaluate(NAMES, table)), table
