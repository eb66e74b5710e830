"""Seeded values for a JSON Schema. Hypothesis takes minutes over real documents' schemas, and this a moment."""

import string
from re import _parser as regex

FORMATS = {
    "date": "2031-02-03",
    "date-time": "2031-02-03T04:05:06Z",
    "time": "04:05:06Z",
    "uuid": "3f2b8c1e-7a4d-4e6b-9c0f-5d1a2b3c4d5e",
    "email": "li@example.com",
    "uri": "https://example.com/a?b=c&d",
}
AWKWARD = "abcXYZ019 &=+%#?;'\"张é"


def sample(schema, root, random, depth=0):
    if "$ref" in schema:
        return sample(root["$defs"][schema["$ref"].rpartition("/")[2]], root, random, depth)
    if "enum" in schema:
        return random.choice(schema["enum"])
    if "properties" not in schema and (members := schema.get("oneOf") or schema.get("anyOf")):
        return sample(random.choice(members), root, random, depth)
    kind = schema.get("type", "string")
    match random.choice(kind) if isinstance(kind, list) else kind:
        case "object":
            wanted = (
                (name, field)
                for name, field in schema.get("properties", {}).items()
                if name in schema.get("required", ()) or random.random() < 0.7 / (1 + depth)
            )
            return {name: sample(field, root, random, depth + 1) for name, field in wanted}
        case "array":
            count = min(schema.get("minItems", 1) + random.randrange(2), schema.get("maxItems", 9))
            return [sample(schema.get("items", {}), root, random, depth + 1) for _ in range(count)]
        case "integer" | "number":
            low = schema.get("minimum", 0)
            return random.randint(int(low), int(schema.get("maximum", low + 2**60)))
        case "boolean":
            return random.random() < 0.5
        case "null":
            return None
    if schema.get("format") in FORMATS:
        return FORMATS[schema["format"]]
    shortest = max(schema.get("minLength", 1), 1)
    if "pattern" in schema:
        tries = (matching(regex.parse(schema["pattern"]), random) for _ in range(20))
        return next((text for text in tries if shortest <= len(text) <= schema.get("maxLength", 999)), "")
    length = min(shortest + random.randrange(8), schema.get("maxLength", 999))
    return "a" + "".join(random.choices(AWKWARD, k=length - 1)).replace(" ", "a", 1).rstrip().ljust(length - 1, "a")


def matching(parsed, random):
    text = ""
    for kind, value in parsed:
        match str(kind):
            case "LITERAL":
                text += chr(value)
            case "ANY" | "NOT_LITERAL":
                text += "a"
            case "IN" if str(value[0][0]) == "NEGATE":
                text += "a"
            case "IN":
                text += matching([random.choice(value)], random)
            case "RANGE":
                text += chr(random.randint(*value))
            case "CATEGORY":
                text += random.choice(string.digits)
            case "BRANCH":
                text += matching(random.choice(value[1]), random)
            case "SUBPATTERN":
                text += matching(value[3], random)
            case "MAX_REPEAT" | "MIN_REPEAT":
                count = random.randint(value[0], min(value[1], value[0] + 4))
                text += "".join(matching(value[2], random) for _ in range(count))
    return text
