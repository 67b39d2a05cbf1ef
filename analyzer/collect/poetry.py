"""Poetry's way of writing versions, in the usual one."""

import re


def poetry_versions(constraint: object) -> str:
    text = constraint.get("version", "") if isinstance(constraint, dict) else constraint
    if not isinstance(text, str) or text == "*":
        return ""
    if match := re.fullmatch(r"([\^~]) ?(\d{1,9}(?:\.\d{1,9})*)", text):
        parts = list(map(int, match[2].split(".")))
        # ^ lets all after the first part that is not 0 rise, and ~ all after the second.
        last = next((n for n, part in enumerate(parts) if part), len(parts) - 1)
        if match[1] == "~":
            last = min(1, len(parts) - 1)
        return f">={match[2]},<{'.'.join(map(str, [*parts[:last], parts[last] + 1]))}"
    return f"=={text}" if text[:1].isdigit() else text
