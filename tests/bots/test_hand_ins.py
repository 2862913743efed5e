"""Hand-ins as they come: whose each file is, what each bot gets, and what is said of the rest."""

import io
import json
import shutil
import stat
import unicodedata
import zipfile
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pytest

from arcade.bots.entrants import NOTHING_TO_RUN, file_name, found_bots
from tests.support.games import ARCADE
from tests.support.terminal import ROOT, run

FIRST = "def choose(view, choices):\n    return choices[0]\n"
WITH_HELPER = "from helper import pick\ndef choose(view, choices):\n    return choices[pick()]\n"
HELPER = "def pick():\n    return int(open('weights.txt').read())\n"
JS_LOOP = ".createInterface({input: process.stdin}).on('line', line => console.log(pick(JSON.parse(line).choices)));\n"
JS_HELPER, MODULE_HELPER = "module.exports = c => c[0]", "export const pick = c => c[0]"
MODULE_LOOP = f"import lines from 'readline';\nlines{JS_LOOP}"
JAVA = """package school.bots;
/* public class Decoy { */
public class Runner {
    static class Inner {}
    public static void main(String[] words) {
        var lines = new java.util.Scanner(System.in);
        while (lines.hasNextLine()) System.out.println(Picker.pick(lines.nextLine()));
    }
}
"""
JAVA_HELPER = """package school.bots;
public class Picker {
    static String pick(String line) { return line.substring(line.lastIndexOf("choices")).split("\\"")[2]; }
}
"""
PERL = (ROOT / "docs/bots/first_bot.pl").read_text().replace("\n", "\r\n")
# Each of these is handed in twice: loose, and in the folder of a student who has the same name as its key.
OTHER_LANGUAGES = {
    "perl": ("perl", {"named.pl": PERL}),
    "script": ("perl", {"unnamed": PERL}),
    "common": ("node", {"a.js": f"const pick = require('./b');\nrequire('readline'){JS_LOOP}", "b.js": JS_HELPER}),
    "module": ("node", {"c.js": f"import {{pick}} from './d.js';\n{MODULE_LOOP}", "d.js": MODULE_HELPER}),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def write(files, folder="class"):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def as_zip(files, name="class.zip"):
    Path(name).write_bytes(zipped(files))
    return name


def graded(*words, env=None):
    """Runs the bots. Returns each label's first fault, or None, and what was said on standard error."""
    done = run("bots", "chase", "--size", 5, *words, "--games", 1, "--seed", 1, "--move-time", 20, "--json", env=env)
    assert done.returncode == 0, done.stderr
    rows = json.loads(done.stdout)
    faults = {row["bot"]: row["first_fault"] for row in rows}
    assert len(faults) == len(rows), "two bots share a label"
    return SimpleNamespace(faults=faults, said=done.stderr)


def listed(*words):
    """Runs nothing. Returns the labels, and the reasons why the other files are left out."""
    with found_bots(words, ARCADE["chase"], ARCADE["chase"].setup({})) as found:
        said = "\n".join(f"{file}: {why}" for file, why in found.left_out)
        return sorted(entrant.name for entrant in found.entrants if not entrant.is_missing), said


def reason(said, name):
    lines = [line for line in said.splitlines() if name in line]
    assert lines, f"{name} is not named in: {said}"
    return lines[0]


def moodle():
    project = {"proj/src/bot.py": WITH_HELPER, "proj/src/helper.py": HELPER, "proj/weights.txt": "0"}
    files = {
        unicodedata.normalize("NFD", "Zoë Ré_11_assignsubmission_file_/my bot.py"): FIRST,
        "Amy Lee_12_assignsubmission_file/work.zip": zipped(project | {"__MACOSX/proj/._bot.py": "x"}),
        "Amy Lee_13_assignsubmission_file_bot.py.txt": FIRST,
        "Amy Lee_13_assignsubmission_file_README.txt": "Hello",
        "Bo_14_assignsubmission_file/bot.ipynb": "{}",
        "Cy_15_assignsubmission_file/bot.c": "int main;",
        "Di_16_assignsubmission_file/bot.zip": "not a zip",
        "Ed_17_assignsubmission_file/a.py": FIRST,
        "Ed_17_assignsubmission_file/b.py": FIRST,
    }
    return {f"Homework 1/{name}": text for name, text in files.items()}


def canvas():
    return {
        "leeamy_LATE_41_9001_bot-2.py": WITH_HELPER,
        "leeamy_LATE_41_9002_helper-1.py": HELPER,
        "leeamy_LATE_41_9003_weights.txt": "0",
        "raybo_42_9004_bot.py": WITH_HELPER,
        "raybo_42_9005_helper.py": "def pick():\n    return 0\n",
        "anon_x7Yq2_9006_bot.zip": zipped({"bot.py": FIRST}),
        "foxcy_43_text.html": "<p>Sorry</p>",
    }


def flat_folder():
    files = {
        "amy.py": f"import random\nrandom.seed(1)\n{WITH_HELPER}",
        "helper.py": HELPER,
        "weights.txt": "0",
        "random.py": f"import random\nrandom.seed(1)\n{FIRST}",
        "copier.py": "from amy import choose\n",
        "dee/bot.py": FIRST,
        "README.txt": "Hello",
    }
    for path in Path(write(files, "flat")).rglob("*"):
        path.chmod(0o755)
    return "flat"


def lone_file():
    check = "import os\nassert not {'diary' + '.txt', 'let' + 'ters', 'amy' + '.py'} & set(os.listdir())\n"
    package = "from tools import extra\nopen(os.path.join('data', f'table{1}.txt'))\n"
    others = {"diary.txt": "", "letters/a.txt": "", "amy.py": FIRST, "helper.py": HELPER, "weights.txt": "0"}
    others |= {"tools/__init__.py": "", "tools/extra.py": "", "data/table1.txt": ""}
    write({"lone.py": check + package + WITH_HELPER, **others}, "documents")
    return "documents/lone.py"


def folder_with_links():
    write({"secret.txt": "0", "secret.py": FIRST}, "private")
    write({"lin/bot.py": WITH_HELPER, "lin/helper.py": HELPER, "max.py": FIRST}, "links")
    Path("links/lin/weights.txt").symlink_to("../../private/secret.txt")
    Path("links/ned.py").symlink_to("../private/secret.py")
    Path("links/oz").symlink_to("../private")
    return "links"


def several_files_each():
    files = {
        "pat/bot.py": FIRST,
        "pat/play.py": "from bot import choose\nraise SystemExit\n",
        "quin/mine.py": FIRST,
        "quin/test_mine.py": "from mine import choose\nraise SystemExit\n",
        "ros/main.py": "from plan import choose\n",
        "ros/plan.py": FIRST,
        "sam/bot.py": "from pat.bot import choose\n",
        "tom/bot.c": "int main;",
        "uma.zip": "not a zip",
        "_notes/marks.txt": "",
        "README.txt": "Hello",
    }
    return write(files, "several")


def loose_and_in_a_folder(student, files):
    return as_zip(files | {f"{student}/src/{name}": text for name, text in files.items()}, f"{student}.zip")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """Every kind of class, graded in one run, since it is slow to start a bot."""
    folder = tmp_path_factory.mktemp("school")
    with chdir(folder):
        classes = [as_zip(moodle(), "moodle.zip"), as_zip(canvas(), "canvas.zip")]
        classes += [flat_folder(), lone_file(), folder_with_links(), several_files_each()]
        classes += [loose_and_in_a_folder(student, files) for student, (_, files) in OTHER_LANGUAGES.items()]
        return graded(*classes, env={"ARCADE_HOME": str(folder / "home")})


def assert_all_ran(faults, labels):
    assert {label: faults.get(label, "it has no row") for label in labels} == dict.fromkeys(labels)


@pytest.mark.slow
@pytest.mark.parametrize("given", [write, as_zip])
def test_moodle_is_labelled_by_student_and_every_other_file_is_named(school, given):
    labels, said = listed(given(moodle()))
    assert labels == ["Amy Lee (12)", "Amy Lee (13)", "Ed/a.py", "Ed/b.py", "Zoë Ré"]
    for name, why in {"README": "not a bot", ".ipynb": "notebook", "bot.c": "compiled", "bot.zip": "damaged"}.items():
        assert why in reason(said, name)
    assert "helper.py" not in said
    assert_all_ran(school.faults, labels)


@pytest.mark.slow
def test_a_student_with_nothing_to_run_has_a_row_and_the_reason(school):
    missing = {label for label, fault in school.faults.items() if fault == NOTHING_TO_RUN}
    assert missing == {"Bo", "Cy", "Di", "tom", "uma"}
    assert "Bo: bot.ipynb: it is a notebook" in school.said


@pytest.mark.slow
def test_canvas_files_get_their_own_names_back(school):
    assert_all_ran(school.faults, ["leeamy", "raybo", "anon_x7Yq2"])
    assert "not a bot" in reason(school.said, "foxcy")
    one_file = f"{write(canvas())}/leeamy_LATE_41_9001_bot-2.py"
    with found_bots([one_file], ARCADE["chase"], ARCADE["chase"].setup({})) as found:
        (entrant,) = found.entrants
    assert (entrant.name, set(entrant.files)) == ("leeamy", {"bot.py", "helper.py", "weights.txt"})


@pytest.mark.slow
def test_a_flat_folder_shares_helpers_but_never_bots_or_a_librarys_name(school):
    assert listed(flat_folder())[0] == ["amy.py", "copier.py", "dee", "random.py"]
    assert_all_ran(school.faults, ["amy.py", "random.py", "dee"])
    assert "No module named 'amy'" in school.faults["copier.py"]
    assert "not a bot" in reason(school.said, "flat/README.txt")
    assert "copier.py: It asks for amy.py, which is another bot" in school.said


@pytest.mark.slow
def test_a_file_on_its_own_gets_only_what_it_asks_for(school):
    assert listed(lone_file()) == (["lone.py"], "")
    assert_all_ran(school.faults, ["lone.py"])


@pytest.mark.slow
def test_a_link_that_leads_outside_is_never_copied(school):
    assert listed(folder_with_links())[0] == ["lin", "max.py"]
    assert "FileNotFoundError" in school.faults["lin"]
    for name in ("links/lin/weights.txt", "links/ned.py", "links/oz"):
        assert "symbolic link" in reason(school.said, name)


@pytest.mark.slow
def test_the_bot_is_picked_out_of_a_students_files(school):
    assert_all_ran(school.faults, ["pat", "quin", "ros"])
    assert "No module named 'pat'" in school.faults["sam"]
    assert "no bot imports it" in reason(school.said, "play.py")
    assert "a bot too" in reason(school.said, "plan.py")
    assert "sam: It asks for pat, which is another bot" in school.said


@pytest.mark.slow
@pytest.mark.parametrize("student", OTHER_LANGUAGES)
def test_other_languages_run_loose_and_in_a_students_folder(school, student):
    program, files = OTHER_LANGUAGES[student]
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    labels, _ = listed(loose_and_in_a_folder(student, files))
    assert set(labels) == {next(iter(files)), student}
    assert_all_ran(school.faults, labels)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
def test_and_so_does_java():
    ran = graded(loose_and_in_a_folder("amy", {"my bot.java": JAVA, "Picker (1).java": JAVA_HELPER}))
    assert ran.faults == {"my bot.java": None, "amy": None}


def test_a_zip_stays_in_its_folder_and_one_students_cannot_stop_the_class(tmp_path):
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {
        "amy.py": FIRST,
        "../up.py": FIRST,
        str(tmp_path / "absolute.py"): FIRST,
        link: "amy.py",
        "big.zip": zipped({"bot.py": FIRST, "zeros": bytes(50_000_001)}),
        "many.zip": zipped({f"{number}.txt": "" for number in range(2001)}),
        "deep.zip": zipped({"b.zip": zipped({"c.zip": zipped({"bot.py": FIRST})})}),
    }
    labels, said = listed(as_zip(files))
    assert labels == ["amy.py"]
    assert not list(tmp_path.rglob("*.py"))
    reasons = {"up.py": "outside", "absolute.py": "outside", "link.py": "link", "big.zip": "50 MB"}
    for name, why in (reasons | {"many.zip": "2,000 files", "c.zip": "3 other zips"}).items():
        assert why in reason(said, name)


@pytest.mark.slow
def test_a_class_past_the_limit_is_refused():
    done = run("bots", "chase", as_zip({f"{number}.py": "" for number in range(20_001)}))
    assert done.returncode == 2
    assert "class.zip is refused: it holds more than 20,000 files" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_spelled(encoding):
    name = "José.py".encode(encoding)
    stand_in = "Q" * len(name)
    Path("class.zip").write_bytes(zipped({stand_in: FIRST}).replace(stand_in.encode(), name))
    assert listed("class.zip")[0] == ["José.py"]


def test_no_two_students_share_a_label_or_a_file():
    names = [
        "bot (1).py",
        "bot [1].py",
        "bot  (1).py",
        "सीमा.py",
        "सोमा.py",
        "amy.py",
        "a&b.py",
        "a+b.py",
        "random/bot.py",
    ]
    write(dict.fromkeys(names, FIRST))
    write({"amy.py": FIRST, "BOT (1).py": FIRST}, "second")
    labels, _ = listed("class", "second", "random")
    assert len({file_name(label).casefold() for label in labels}) == len(names) + 3
    assert {"सीमा.py", "सोमा.py", "bot [1].py", "random"} <= set(labels)


def test_a_student_gets_no_zero_for_a_language_that_the_teacher_lacks():
    files = {"Amy/bot.py": FIRST, "Bo/bot": "#!/usr/bin/env no-such-language\n", "Cy/notes.txt": "Sorry."}
    with found_bots([write(files)], ARCADE["chase"], ARCADE["chase"].setup({})) as found:
        assert {entrant.name: entrant.is_missing for entrant in found.entrants} == {"Amy": False, "Cy": True}
        assert "not installed" in dict(found.left_out)["class/Bo/bot"]


def test_a_language_that_is_not_installed_is_named():
    labels, said = listed(write({"amy.py": FIRST, "bo": "#!/usr/bin/env no-such-language\n"}))
    assert labels == ["amy.py"]
    assert "no-such-language, which is not installed" in reason(said, "class/bo")
