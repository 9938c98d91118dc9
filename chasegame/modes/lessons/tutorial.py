"""`tutorial`: one lesson after another, until the learner leaves or a script's lesson ends."""

from chasegame.modes.commands import Quit
from chasegame.modes.lessons import lessons
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.tutor import Tutor
from chasegame.modes.lessons.walkthrough import Walkthrough
from chasegame.modes.mode import Mode, Script, select
from chasegame.modes.shown import Audience, Complaint, End, Prompt, Row


class Tutorial(Mode):
    def __init__(self, audience: Audience, wanted: str) -> None:
        super().__init__(audience)
        self.report = ReportCard(lambda text: self.shown.append(Complaint(text)))
        self.first = lessons.find(self.report, wanted)

    def script(self) -> Script[None]:
        name, news = self.first, ""
        while name:
            self.report.open(name)
            self.tutor = tutor = tutor_for(self, name, self.report)
            yield from tutor.script(news)
            news = tutor.news
            if tutor.leaving_for is not None:
                name = tutor.leaving_for
                continue
            self.report.finish(name)
            following = lessons.upcoming(self.report, name)
            course = lessons.courses()[tutor.lesson.course]
            later = course.lessons[course.lessons.index(name) :]
            if course.path and following in later and not self.audience.scripted:
                name = following
                continue
            self.shown.append(_result(tutor))
            if self.audience.scripted:
                return
            name = yield from _what_next(self.report, name)
        more = "Keep your hand in with `chasegame drill`, or run a chase for friends with `chasegame table`."
        self.shown.append(End(f"No lessons are left. {more} `chasegame tutorial --list` shows them all.", {}))

    def leave(self) -> None:
        if self.report.kept and not self.audience.scripted:
            self.info("Your place is kept. To go on: chasegame tutorial")


def tutor_for(mode: Mode, name: str, report: ReportCard) -> Tutor:
    lesson = lessons.lesson(name)
    if not lesson.people:
        return Walkthrough(mode, lesson, report)
    from chasegame.modes.lessons.rehearsal import Rehearsal  # table mode is slow to import

    return Rehearsal(mode, lesson, report)


def _result(tutor: Tutor) -> End:
    outcome = tutor.outcome
    calls = f", with {outcome['right']} of {outcome['asked']} right" if outcome["asked"] else ""
    return End(f"Lesson done{calls}.", {"lesson": tutor.lesson.id, **outcome})


def _what_next(report: ReportCard, finished: str) -> Script[str]:
    if not (following := lessons.upcoming(report, finished)):
        return ""
    rows = [Row("next", lessons.title(following)), Row("repeat", "This lesson again")]
    courses, here = lessons.courses(), lessons.course_of()
    if here[following] != here[finished] or finished == next(iter(here)):
        rows += [
            Row(name, course.title)
            for name, course in courses.items()
            if name != here[following] and not all(map(report.is_behind, course.lessons))
        ]
    chosen = yield from select(
        Prompt("lesson", "What next", [*rows, Row("lessons", "Pick any"), Row("quit")], "next")
    )
    if chosen == "quit":
        raise Quit
    if chosen == "lessons":
        rows = [Row(name, lessons.title(name), report.state(name)) for name in here]
        return (yield from select(Prompt("lesson", "Which lesson", rows, following)))
    return {"next": following, "repeat": finished}.get(chosen) or lessons.find(report, chosen)
