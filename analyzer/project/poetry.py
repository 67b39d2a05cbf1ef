"""Poetry's way of writing versions, in the usual one."""

import re


def poetry_versions(constraint: object) -> str:
    text = constraint.get("version", "") if isinstance(constraint, dict) else constraint
    if not isinstance(text, str) or text == "*":
        return ""
    if match := re.fullmatch(r"[\^~](\d{1,9})((?:\.\d+)*)", text):
        return f">={match[1]}{match[2]},<{int(match[1]) + 1}"
    return f"=={text}" if text[:1].isdigit() else text
