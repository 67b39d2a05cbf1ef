"""Rules about the README."""

import re
from collections.abc import Iterator

from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined, nearest, quoted
from ...project.project import Project
from ...project.readme import NAME, Readme, words_of
from ..required import FileRule

_SENTENCE = "*This project has been created as part of the 42 curriculum by LOGIN.*"
_ITALIC = re.compile(
    r"(?i)(?:\*\*|__)?(?:\*(?![\s*]).*(?<!\s)\*|_(?![\s_]).*(?<!\s)_|<(i|em)>.*</\1>)"
    r"(?:\*\*|__)?\.?")
_WRAPPING = re.compile(r"(?i)</?(?:p|div|center|b|strong|sub|small|h\d|br)\b[^>]{0,100}>|^[>#\s]+")
_WORDING = re.compile(
    r"this (?:project|activity) has been created as part of the curriculum by \w"
    r"|este proyecto ha sido creado como parte del curriculo de por \w")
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
_TOPICS = {
    "how AI was used": r"(?-i:(?<![A-Za-z])(?:AI|IA|KI|LLMs?)(?![a-z]))|\bai\b|artificial|gpt"
                       r"|claude|copilot|gemini|deepseek|mistral|perplexity|artificielle",
    "the config's format": r"WIDTH|config",
    "the algorithm": r"algorit|backtrack|\bprim|kruskal|wilson|dfs|アルゴリズム",
    "why it was chosen": r"\bwhy\b|because|chose|choice|reason|rationale|por ?qu[eé]|pourquoi"
                         r"|elegi|elecci|choi[sx]|selected|理由",
    "what is reusable": r"re-?us|r[eé]utili|import mazegen|from mazegen|再利用",
    "the roles": r"\broles?\b|rôles?|responsa?i?b|contribut|\bteam\b|equipo|équipe|member|役割|担当",
    "the planning": r"\bplan|schedule|timeline|milestone|\bweek|\bday 1|計画",
    "what worked and what could improve": r"worked|improv|retrospect|went well|lesson|mejor"
                                          r"|funcion[oó]|amélior|改善",
    "the tools": r"\btool|herramienta|outil|ferramenta|ツール",
}


def is_italic(line: str) -> bool:
    return _ITALIC.fullmatch(_WRAPPING.sub("", line[:1000]).strip()) is not None


def _paragraphs(text: str) -> Iterator[tuple[str, int]]:
    """Each line that is not blank, with those after it if its italics run on, and its number."""
    lines = re.sub(r"(?s)<!--.{0,2000}?-->", lambda m: "\n" * m[0].count("\n"),
                   text[:2**14]).split("\n")
    for number, line in enumerate(lines[:200], 1):
        if _WRAPPING.sub("", line[:1000]).strip():
            longer = (" ".join(map(str.strip, lines[number - 1:number + more]))
                      for more in range(3)
                      if all(map(str.strip, lines[number - 1:number + more])))
            yield next(filter(is_italic, longer), line.strip()), number


class ReadmeRule(FileRule):
    block = "readme"

    def readable(self, project: Project) -> Readme:
        readme = project.readme()
        if readme.trouble or not readme.name:
            reason = f"{NAME} {readme.trouble.message if readme.trouble else 'is missing'}"
            raise Unavailable(reason, f"write {NAME} as plain text, of at most 1 MiB",
                              is_harmless=project.applies(FirstLine) and not _is_huge(readme))
        return readme


def _is_huge(readme: Readme) -> bool:
    """Too large for us, as against binary: only the latter has a place in the file."""
    return readme.trouble is not None and readme.trouble.line is None


class FirstLine(ReadmeRule):
    """README.md is there, and its first line that is not blank is in italics and names 42. It
    warns if that line is not in the assignment's words, in English or Spanish."""

    id = "readme-first-line"
    why = "The sheet asks for this very line, and one missing README item gives 0."
    fix = f"Make this the first line of {NAME}, above the title: {_SENTENCE}"
    failing = {NAME: ("*This project", "This project")}

    def check(self, project: Project) -> Outcome:
        readme = project.readme()
        if not readme.name:
            other = next((name for name in project.folder.top if "readme" in name.lower()), None)
            return self.missing(f"there is no {NAME}" + f", only {other}" * bool(other))
        if readme.trouble and not _is_huge(readme):
            return Outcome("unreadable", [self.error(f"it {readme.trouble.message}",
                                                     readme.trouble.hint, file=readme.name)])
        findings = list(self._faults(self.readable(project)))
        return self.found(project, readme.name, *findings)

    def _faults(self, readme: Readme) -> Iterator[Finding]:
        lines = list(_paragraphs(readme.text))
        first, number = lines[0] if lines else ("", 1)
        if readme.name != NAME:
            yield self.warning(f"it is named {readme.name}", f"rename it to {NAME}",
                               file=readme.name)
        if not (is_italic(first) and "42" in first):
            lower = next((n for line, n in lines[1:] if "42" in line and (
                is_italic(line) or _WORDING.search(words_of(line[:1000])))), None)
            fault = "is not in italics" if "42" in first else "is not the line about 42"
            yield self.error(f"the first line, {quoted(first)}, {fault}"
                             + f"; that stands on line {lower}" * bool(lower),
                             file=readme.name, line=number)
        elif not _WORDING.search(words_of(first[:1000])):
            yield self.warning("the first line is not in the assignment's words",
                               file=readme.name, line=number)


def _names(heading: str, names: str) -> bool:
    words = heading.split()[:8]
    return any(word in names.split() or len(word) > 6 and nearest(word, names.split(), 0.85)
               for word in words)


class Sections(ReadmeRule):
    """The README has headings for Description, Instructions and Resources. An English one fails
    if it has none of them, nor a synonym; one that is missing, or has only a synonym, warns."""

    id = "readme-sections"
    why = "The sheet looks for these three sections, and one missing README item gives 0."
    fix = "Add the headings ## Description, ## Instructions and ## Resources."
    failing = {NAME: "# A-Maze-ing\n\nThis is the maze project.\n"}

    def check(self, project: Project) -> Outcome:
        readme = self.readable(project)
        headings = list(readme.headings())[:500]
        findings, absent = [], 0
        for section, (names, synonyms) in _SECTIONS.items():
            if any(set(heading.split()) & set(names.split()) for heading, _ in headings) or any(
                _names(heading, names) for heading, _ in headings
            ):
                continue
            near = [(words, line) for words, line in headings
                    if set(words.split()) & set(synonyms.split())]
            near += [(words, line) for words, line in readme.labels() if words in names.split()]
            absent += not near
            message = f"there is no {section} heading" + (f", only {quoted(near[0][0])}" if near
                                                          else "")
            findings.append(self.warning(message, f"add the heading ## {section}",
                                         file=readme.name,
                                         line=near[0][1] if near else None))
        if absent == len(_SECTIONS) and readme.is_english:
            return Outcome("none of 3", [self.error(
                f"it has none of the sections {joined(list(_SECTIONS))}", file=readme.name)])
        return Outcome(f"{len(_SECTIONS) - len(findings)} of 3", findings)


class Topics(ReadmeRule):
    """The README shows some sign of each topic that the assignment lists: the use of AI, the
    config, the algorithm and why, reuse, roles, planning, a retrospective and tools. As that is
    inferred from prose, it only warns."""

    id = "readme-topics"
    why = "The sheet has a line for each topic, and one missing README item gives 0."
    fix = "Write a few lines on each topic, under a heading that names it."
    failing = {NAME: ("- Use of AI: an AI model wrote", "- We wrote")}

    def check(self, project: Project) -> Outcome:
        readme = self.readable(project)
        missing = [topic for topic, signs in _TOPICS.items()
                   if not re.search(signs, readme.text, re.IGNORECASE)]
        if "the roles" in missing and _lists_logins(readme.text):
            missing.remove("the roles")
        findings = [self.warning(f"no sign of {joined(missing)}", file=readme.name,
                                 count=len(missing))] if missing else []
        return Outcome(f"{len(_TOPICS) - len(missing)} of {len(_TOPICS)}", findings)


def _lists_logins(text: str) -> bool:
    """Roles may be a bare table or list of the logins of the first line."""
    first, _, rest = text.strip().partition("\n")
    logins = re.findall(r"[a-z][a-z-]{3,}", first.rpartition(" by ")[2])[:4]
    return any(re.search(rf"(?m)^[|*-].{{0,40}}{login}", rest) for login in logins)
