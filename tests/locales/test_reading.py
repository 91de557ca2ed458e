import gettext
import io

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.locales.catalogue import Catalogue
from tests.catalogue import SOURCE

POLISH = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "game"
msgid_plural "games"
msgstr[0] "partia"
msgstr[1] "partie"
msgstr[2] "partii"

msgid "draw"
msgid_plural "draws"
msgstr[0] ""
msgstr[1] ""
msgstr[2] ""

#, fuzzy
msgid "win"
msgstr "wino"

msgid "loss"
msgstr ""
"""


def test_a_language_has_its_own_plurals_and_what_it_lacks_stays_english():
    polish = Catalogue(io.StringIO(POLISH))
    assert [polish.plural("game", "games", n) for n in (1, 22, 12)] == ["partia", "partie", "partii"]
    assert [polish.plural("draw", "draws", n) for n in (1, 5)] == ["draw", "draws"]
    assert [polish.singular(word) for word in ("win", "loss", "other")] == ["win", "loss", "other"]


def test_german_reads_as_gettext_reads_it():
    source = (SOURCE / "locales" / "de.po").read_text("utf-8")
    write_mo(compiled := io.BytesIO(), whole := read_po(io.StringIO(source)))
    theirs, ours = gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), Catalogue(io.StringIO(source))
    for entry in list(whole)[1:]:
        if entry.pluralizable:
            assert all(ours.plural(*entry.id, n) == theirs.ngettext(*entry.id, n) for n in (0, 1, 2))
        else:
            assert ours.singular(entry.id) == theirs.gettext(entry.id)
