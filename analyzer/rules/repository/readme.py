"""Rules about the README."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...evidence.folder import Folder
from ...evidence.project import Evidence, need
from ...maze.reading.config import MANDATORY
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import joined, nearest, quoted, words_of
from ..required import FileRule

if TYPE_CHECKING:
    from ...evidence.readme import Block, Readme

NAME = "README.md"
_SENTENCE = "*This project has been created as part of the 42 curriculum by LOGIN.*"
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
_CONFIG = "the config's format"
_TOPICS = {
    "how AI was used": r"(?-i:(?<![A-Za-z])(?:AI|IA|KI|LLMs?)(?![a-z]))|\bai\b|artificial|gpt"
                       r"|claude|copilot|gemini|deepseek|mistral|perplexity|artificielle",
    _CONFIG: r"WIDTH|config",
    "the algorithm": r"algorit|backtrack|\bprim|kruskal|wilson|dfs",
    "why it was chosen": r"\bwhy\b|because|chose|choice|reason|rationale|por ?qu[eé]|pourquoi"
                         r"|elegi|elecci|choi[sx]|selected",
    "what is reusable": r"re-?us|r[eé]utili|import mazegen|from mazegen",
    "the roles": r"\broles?\b|rôles?|responsa?i?b|contribut|\bteam\b|equipo|équipe|member",
    "the planning": r"\bplan|schedule|timeline|milestone|\bweek|\bday 1",
    "what worked and what could improve": r"worked|improv|retrospect|went well|lesson|mejor"
                                          r"|funcion[oó]|amélior",
    "the tools": r"\btool|herramienta|outil",
}


def _is_italic(line: "Block") -> bool:
    return not any(re.search(r"\w", text) for text, is_italic in line.pieces if not is_italic)


def logins_of(readme: "Readme") -> list[str]:
    first = readme.blocks[0].first_line().text if readme.blocks else ""
    if readme.blocks:  # a login between < and > is taken for a tag
        raw = "".join(readme.text.split("\n")[readme.blocks[0].line - 1:][:1])
        first += " " + " ".join(re.findall(r"<(?!(?:em|i|b|strong|p|br)>)([\w-]+)>", raw))
    named = re.split(r"\b(?:by|por|par)\b", first[:1000], maxsplit=1)[1:]
    return [word for word in re.findall(r"\w[\w-]*", "".join(named))
            if word not in ("and", "y", "et")][:6]


def passages(readme: "Readme") -> dict[str, str]:
    """For each topic, the text under a heading that names it, or else a block that does."""
    sections = [each for each in readme.sections() if each.body]
    texts = [block.text for block in readme.blocks[1:] if not block.level and block.is_text]
    found = {}
    for topic, signs in _TOPICS.items():
        under = (each.body for each in sections if re.search(signs, each.heading.text, re.I))
        found[topic] = next(under, "") or next(
            (text for text in texts if re.search(signs, text, re.I)), "")
    logins = logins_of(readme)  # roles may be told by these alone
    found["the roles"] = found["the roles"] or next(
        (text for text in texts if any(login in text for login in logins)), "")
    return found


class ReadmeRule(FileRule):
    block, uses = "readme", ("readme",)

    def readable(self, evidence: Evidence) -> "Readme":
        readme = need(evidence.readme)
        if readme.trouble or not readme.name:
            reason = f"{NAME} {readme.trouble.message if readme.trouble else 'is missing'}"
            raise Unavailable(reason, f"write {NAME} as plain text, of at most 1 MiB",
                              is_harmless=evidence.applies(FirstLine) and not _is_huge(readme))
        return readme


def _is_huge(readme: "Readme") -> bool:
    """Too large for us, as against binary: only the latter has a place in the file."""
    return readme.trouble is not None and readme.trouble.line is None


class FirstLine(ReadmeRule):
    """README.md is there, and the first line that GitHub shows is in italics and names 42. It
    warns if that line is not in the assignment's words, in English or Spanish, or has a
    placeholder for the login."""

    id = "readme-first-line"
    why = "The sheet asks for this very line, and one missing README item gives 0."
    fix = f"Make this the first line of {NAME}, above the title: {_SENTENCE}"
    failing = {NAME: ("*This project", "This project")}

    def check(self, evidence: Evidence) -> Outcome:
        readme = need(evidence.readme)
        if not readme.name:
            return self.missing(evidence.folder, f"there is no {NAME}", "", NAME)
        if readme.trouble and not _is_huge(readme):
            return Outcome("unreadable", [self.error(f"it {readme.trouble.message}",
                                                     readme.trouble.hint, file=readme.name)])
        findings = list(self._faults(self.readable(evidence), evidence.folder))
        return Outcome(readme.name, findings)

    def _faults(self, readme: "Readme", folder: Folder) -> Iterator[Finding]:
        if readme.name != NAME:
            yield self.warning(f"it is named {readme.name}",
                               folder.move_command(readme.name or "", NAME),
                               file=readme.name)
        if not readme.blocks:
            yield self.error("it is empty", file=readme.name, line=1)
            return
        first, *others = (block.first_line() for block in readme.blocks[:100])
        place: dict[str, Any] = {"file": readme.name, "line": first.line}
        if not (_is_italic(first) and "42" in first.text):
            fault = "is not in italics" if "42" in first.text else "is not the line about 42"
            for lower in others:
                if "42" in lower.text and (_is_italic(lower)
                                           or _WORDING.search(words_of(lower.text))):
                    fault += f"; that stands on line {lower.line}"
                    break
            yield self.error(f"the first line, {quoted(first.text)}, {fault}", **place)
        elif not _WORDING.search(words_of(first.text)):
            yield self.warning("the first line is not in the assignment's words", **place)
        elif all(map(_PLACEHOLDER.fullmatch, logins_of(readme))):
            yield self.warning("the first line has a placeholder for the login",
                               "name each member's own login there", **place)


def _names(heading: str, names: str) -> bool:
    words = heading.split()[:8]
    return any(word in names.split() or len(word) > 6 and nearest(word, names.split(), 0.85)
               for word in words)


class Sections(ReadmeRule):
    """The README has sections for Description, Instructions and Resources. An English one fails
    if it has none of them, nor a synonym. One that is missing, is empty or has only a synonym
    warns."""

    id = "readme-sections"
    why = "The sheet looks for these three sections, and one missing README item gives 0."
    fix = "Add ## Description, ## Instructions and ## Resources, each with some text."
    failing = {NAME: "# A-Maze-ing\n\nThis is the maze project.\n"}

    def check(self, evidence: Evidence) -> Outcome:
        readme = self.readable(evidence)
        headings = [(words_of(each.heading.text), each) for each in readme.sections()][:500]
        findings, absent = [], 0
        for section, (names, synonyms) in _SECTIONS.items():
            named = [each for words, each in headings if _names(words, names)]
            if named and not any(each.body for each in named):
                findings.append(self.warning(f"its section {section} has no text", "write some",
                                             file=readme.name, line=named[0].heading.line))
            if named:
                continue
            near = [each.heading for words, each in headings
                    if set(words.split()) & set(synonyms.split())]
            # Such as a bold line, which serves as a heading though it is none.
            near += [line for block in readme.blocks if block.tag != "pre"
                     and words_of((line := block.first_line()).text) in names.split()]
            absent += not near
            only = f", only {quoted(near[0].text)}" if near else ""
            findings.append(self.warning(f"there is no {section} heading{only}",
                                         f"add the heading ## {section}, with some text",
                                         file=readme.name, line=near[0].line if near else None))
        if absent == len(_SECTIONS) and readme.is_english:
            return Outcome("none of 3", [self.error(
                f"it has none of the sections {joined(list(_SECTIONS))}", file=readme.name)])
        return Outcome(f"{len(_SECTIONS) - len(findings)} of 3", findings)


class Topics(ReadmeRule):
    """The README has text on each topic that the assignment lists: the use of AI, each of the
    config's six keys, the algorithm and why, reuse, roles, planning, a retrospective and tools.
    A bare heading or a TODO is none. As that is inferred from prose, it only warns, and it is
    skipped for a language other than English, Spanish and French."""

    id = "readme-topics"
    why = "The sheet has a line for each topic, and one missing README item gives 0."
    fix = "Write a few lines on each topic, under a heading that names it."
    failing = {NAME: ("- Use of AI: an AI model wrote", "- We wrote")}

    def check(self, evidence: Evidence) -> Outcome:
        readme = self.readable(evidence)
        missing = [topic for topic, passage in passages(readme).items() if not passage]
        text = " ".join(block.text for block in readme.blocks).upper()
        keys = [key for key in MANDATORY if key not in text]
        if keys and _CONFIG not in missing:
            missing.append(f"the config's {joined(keys)}")
        if missing and not readme.is_readable:
            return skip("it is in a language that is not read here")
        findings = [self.warning(f"no text on {joined(missing)}", file=readme.name,
                                 count=len(missing))] if missing else []
        return Outcome(f"{len(_TOPICS) - len(missing)} of {len(_TOPICS)}", findings)
