"""Rules about the README."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...evidence.project import Evidence, need
from ...maze.reading.config import MANDATORY
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import joined, nearest, quoted, shortened, words_of
from .. import confirming
from ..required import FileRule, too_large

if TYPE_CHECKING:
    from ...evidence.readme import Block, Readme

NAME = "README.md"
_SENTENCE = "*This project has been created as part of the 42 curriculum by LOGIN.*"
_MOST_QUOTED = 100  # characters of the first line
_WORDING = re.compile(
    r"this (?:project|activity) has been created as part of the curriculum by"
    r"|este proyecto ha sido creado como parte del curri?culo de por")
_PLACEHOLDER = re.compile(r"(?i)(?:your|my|tu|votre)?[_ -]?(?:login|user_?name|name|student)s?\d?"
                          r"|x+|todo")
# Each section's name in English, Spanish, French, Portuguese, Italian and German; and synonyms.
_SECTIONS = {
    "Description": ("description descripcion descricao descrizione beschreibung",
                    "overview about introduction summary presentation goal purpose"),
    "Instructions": ("instructions instrucciones instrucoes istruzioni anleitung",
                     "usage installation install setup run running started quickstart use "
                     "utilisation uso"),
    "Resources": ("resources ressources recursos risorse ressourcen",
                  "references sources links bibliography reading referencias"),
}
_CONFIG = "the format of the config"
_ROLES = "the roles in the team"
# Each topic, with the words that are searched for.
_TOPICS = {
    "how AI was used": r"(?-i:(?<![A-Z])(?:A\.?I|I\.?A|KI|LLMs?)(?![A-Za-z]))|\b(?:gen|open)?ai\b"
                       r"|artifici[ae]l|language model|gpt|claude|copilot|gemini|deepseek|mistral"
                       r"|perplexity",
    _CONFIG: r"WIDTH|config",
    "the algorithm": r"algorit|backtrack|\bprim|kruskal|wilson|dfs",
    "why the algorithm was chosen": r"\bwhy\b|because|chose|choice|reason|rationale|por ?qu[eé]"
                                    r"|pourquoi|elegi|elecci|choi[sx]|selected",
    "the reusable code": r"re-?us|r[eé]utili|import mazegen|from mazegen",
    _ROLES: r"\broles?\b|rôles?|responsa?i?b|contribut|\bteam\b|equipo|équipe|member",
    "the planning": r"\bplan|schedule|timeline|milestone|\bweek|\bday 1",
    "what worked and what could be better": r"worked|improv|retrospect|went well|lesson|mejor"
                                            r"|be better|funcion[oó]|amélior",
    "the tools": r"\btool|herramienta|outil",
}


def _is_italic(line: "Block") -> bool:
    return not any(re.search(r"\w", text) for text, is_italic in line.pieces if not is_italic)


def logins_of(readme: "Readme") -> list[str]:
    """Return the logins that the first line names."""
    first = readme.blocks[0].first_line().text if readme.blocks else ""
    if readme.blocks:  # a login between < and > is taken for a tag
        raw = "".join(readme.text.split("\n")[readme.blocks[0].line - 1:][:1])
        first += " " + " ".join(re.findall(r"<(?!(?:em|i|b|strong|p|br)>)([\w-]+)>", raw))
    named = re.split(r"\b(?:by|por|par)\b", first[:1000], maxsplit=1)[1:]
    return [word for word in re.findall(r"\w[\w-]*", "".join(named))
            if word not in ("and", "y", "et")][:6]


def passages(readme: "Readme") -> dict[str, str]:
    """Return for each topic the text under its heading, or else a paragraph that names it."""
    sections = [each for each in readme.sections() if each.body]
    texts = [block.text for block in readme.blocks[1:] if not block.level and block.is_text]
    found = {}
    for topic, signs in _TOPICS.items():
        under = (each.body for each in sections if re.search(signs, each.heading.text, re.I))
        found[topic] = next(under, "") or next(
            (text for text in texts if re.search(signs, text, re.I)), "")
    logins = logins_of(readme)  # roles may be told by these alone
    found[_ROLES] = found[_ROLES] or next(
        (text for text in texts if any(login in text for login in logins)), "")
    return found


class ReadmeRule(FileRule):
    block, uses = "readme", ("readme",)

    def readable(self, evidence: Evidence) -> "Readme":
        """Return the README. Raises Unavailable if there is none that can be read."""
        readme = need(evidence.readme)
        if not readme.name:
            raise Unavailable(f"The project has no {NAME}.", f"Create {NAME} at the root.",
                              is_harmless=evidence.applies(FirstLine))
        if evidence.folder.is_too_large(readme.name):
            raise too_large(readme.name)
        if readme.trouble:
            raise Unavailable(f"{readme.name}: {readme.trouble.message}", readme.trouble.hint)
        return readme


class FirstLine(ReadmeRule):
    """The first line of README.md is in italics and says that the project is part of the 42
    curriculum. The first line is the first one that GitHub shows. The rule warns if the line
    does not use the words of the assignment, in English or Spanish, or if it has no real login."""

    id = "readme-first-line"
    confirmed_by = staticmethod(confirming.first_lines)
    wanted = f"{NAME} starts with this line, in italics and with your logins: {_SENTENCE}"
    why = ("The evaluation sheet asks for exactly this line. If one item of the README is "
           "missing, the project gets the grade 0.")
    fix = f"Make this the first line of {NAME}, above the title: {_SENTENCE}"
    failing = {NAME: ("*This project", "This project")}

    def check(self, evidence: Evidence) -> Outcome:
        name = need(evidence.readme).name
        if not name:
            return self.missing(evidence.folder, f"The project has no {NAME} at its root.",
                                name=NAME)
        findings = list(self._faults(self.readable(evidence)))
        if name != NAME:
            findings.append(self.warning(
                f"The README is named {name}.", wanted=f"The file is named {NAME}.",
                paste=evidence.folder.move_command(name, NAME), file=name))
        return Outcome(name, findings)

    def _faults(self, readme: "Readme") -> Iterator[Finding]:
        if not readme.blocks:
            yield self.error("The README shows no text.", file=readme.name)
            return
        first, *others = (block.first_line() for block in readme.blocks[:100])
        fields: dict[str, Any] = {"file": readme.name, "line": first.line}
        if not ("42" in first.text and _is_italic(first)):
            headline = "The first line of the README is not the line about 42."
            if lower := next(filter(_is_the_required_line, others), None):
                fields["help"] = f"The line about 42 is line {lower.line}. Move it to the top."
            elif "42" in first.text:
                headline = "The first line of the README is not in italics."
            yield self.error(headline, got=shortened(first.text, _MOST_QUOTED), **fields)
        elif not _WORDING.search(words_of(first.text)):
            yield self.warning("This check did not find the words of the assignment in the "
                               "first line of the README.", **fields)
        elif all(map(_PLACEHOLDER.fullmatch, logins_of(readme))):
            yield self.warning("This check found no real login in the first line of the README.",
                               **fields)


def _is_the_required_line(line: "Block") -> bool:
    return "42" in line.text and bool(_WORDING.search(words_of(line.text)))


def _has_one_of(heading: str, names: str) -> bool:
    """Return whether a heading has one of these words, perhaps with a typo."""
    words = heading.split()[:8]
    return any(word in names.split() or len(word) > 6 and nearest(word, names.split(), 0.85)
               for word in words)


class Sections(ReadmeRule):
    """The README has the sections Description, Instructions and Resources. The rule warns if a
    section is missing or empty, or has another name, such as Overview or Usage. It fails only
    if the README is in English and has none of the three, under any name that mazecheck knows."""

    id = "readme-sections"
    confirmed_by = staticmethod(confirming.headings)
    wanted = "The README has the sections Description, Instructions and Resources, with text."
    why = ("The evaluation sheet asks for these three sections. If one item of the README is "
           "missing, the project gets the grade 0.")
    fix = ("Add the headings ## Description, ## Instructions and ## Resources, and write some "
           "text under each one.")
    failing = {NAME: "# A-Maze-ing\n\nThis is the maze project.\n"}

    def check(self, evidence: Evidence) -> Outcome:
        readme = self.readable(evidence)
        headings = [(words_of(each.heading.text), each) for each in readme.sections()][:500]
        findings, absent = [], 0
        for section, (names, synonyms) in _SECTIONS.items():
            named = [each for words, each in headings if _has_one_of(words, names)]
            if named and not any(each.body for each in named):
                findings.append(self.warning(
                    f"This check found no text under the heading {section} in the README.",
                    file=readme.name, line=named[0].heading.line))
            if named:
                continue
            near = [each.heading for words, each in headings
                    if set(words.split()) & set(synonyms.split())]
            # Such as a bold line, which serves as a heading though it is none.
            near += [line for block in readme.blocks if block.tag != "pre"
                     and words_of((line := block.first_line()).text) in names.split()]
            headline = f"This check did not find the heading {section} in the README."
            if near:
                findings.append(self.warning(
                    headline, got=f"The closest match is {quoted(near[0].text)}.",
                    file=readme.name, line=near[0].line))
            else:
                absent += 1
                findings.append(self.warning(headline, file=readme.name))
        if absent == len(_SECTIONS) and readme.is_english:
            return Outcome("0 of 3 sections", [self.error(
                "This check found none of the three required headings in the README.",
                "Start each section with one of these lines, and write some text under it.",
                paste="\n".join(f"## {section}" for section in _SECTIONS), file=readme.name)])
        return Outcome(f"{len(_SECTIONS) - len(findings)} of 3 sections", findings)


class Topics(ReadmeRule):
    """The README has text on each topic that the assignment lists. The topics are: how AI was
    used, the six keys of the config, the algorithm and why you chose it, the reusable code, the
    roles in the team, the planning, what worked and what could be better, and the tools. A
    heading alone, or a TODO, does not count. mazecheck only searches for key words, so this rule
    never fails. It is skipped if the README is not in English, Spanish or French."""

    id = "readme-topics"
    wanted = "The README has some text on each topic that the assignment lists."
    why = ("The evaluation sheet asks for each topic. If one item of the README is missing, the "
           "project gets the grade 0.")
    fix = "Write a few lines on each topic, under a heading that names the topic."
    failing = {NAME: ("- Use of AI: an AI model wrote", "- We wrote")}

    def check(self, evidence: Evidence) -> Outcome:
        readme = self.readable(evidence)
        missing = [topic for topic, passage in passages(readme).items() if not passage]
        text = " ".join(block.text for block in readme.blocks).upper()
        keys = [key for key in MANDATORY if key not in text]
        if keys and _CONFIG not in missing:
            missing.append(f"{joined(keys)} in the config")
        figure = f"{len(_TOPICS) - len(missing)} of {len(_TOPICS)} topics"
        if not missing:
            return Outcome(figure)
        if not readme.is_readable:
            return skip("mazecheck can search a README only in English, Spanish or French.")
        return Outcome(figure, [self.warning(
            f"This check did not find text in the README about: {'; '.join(missing)}.",
            file=readme.name, count=len(missing))])
