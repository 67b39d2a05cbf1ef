"""Telling a report that mazecheck saved, in this release or an earlier one, from other files."""

import re

_REPORT = r"""(?x)
    \A (?: \{"schema":\ 1, | <!DOCTYPE\ html>\n[\s\S]{0,400}<title>mazecheck\ report
      | <\?xml[^\n]*\n<testsuites\ name="mazecheck" | \#\#\ mazecheck\n | mazecheck\ trace\ of\b
      | <svg\ xmlns="[^"]+"\ class="mazecheck"
      | \ufeff?(?:input,status,mode,bonus, | project,commit,gives_zero, | login,project,status,)
      | (?:input|project)\ +result\ +\w+.*\n-----
      | ::(?:error|warning)\ file= | (?:PASS|FAIL|UNCHECKED|FIXED|CHECKED)\ \S
      | (?:gives\ 0|fails\ \ |unknown|warning)\ \ \S | note:\ | \d+\ rules?\ passed\b
      | (?:error|warning)\[[a-z0-9-]+\]:\  | The\ evaluation\ sheet\. | These\ rules\ were\ not\b
      | [^\n]+:\d+:\d+:\ (?:note:|[a-z0-9-]+:\ [^\n]*(?:;\ hint|;\ fix|\ Hint):)
      | [^\n]+:\ (?:\d+x\d+,\ entry\ |\d+\ runs?\ with\ Python|evaluated\b
                    |(?:error|warning|unchecked)\ [a-z0-9-]+:\ |root\ cause\ \[) )
"""


def is_report(text: str) -> bool:
    """The start of the file is enough."""
    return re.match(_REPORT, text[:4096]) is not None
