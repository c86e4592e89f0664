import json


def tokenize(src):
    while "{{" in src:
        text, rest = src.split("{{", 1)
        tag, src = rest.split("}}", 1)
        yield "text", text
        yield (tag[0], tag[1:]) if tag[0] in "#^/" else ("var", tag.strip())
    yield "text", src


def parse(tokens):
    nodes = []
    for kind, value in tokens:
        if kind == "/":
            break
        nodes.append((kind, value, parse(tokens)) if kind in "#^" else (kind, value))
    return nodes


def lookup(stack, name):
    if name == ".":
        return stack[-1]
    for scope in stack[::-1]:
        if type(scope) is dict and name in scope:
            return scope[name]


def render(nodes, *stack):
    out = ""
    for kind, name, *body in nodes:
        value = name if kind == "text" else lookup(stack, name)
        if kind == "#" and value:
            for item in value if isinstance(value, (list, tuple)) else [value]:
                out += render(body[0], *stack, item)
        elif kind == "^" and not value:
            out += render(body[0], *stack)
        elif not body and value is not None:
            out += str(value() if callable(value) else value)
    return out


data = json.loads('{"shop": "Caf\\u00e9", "items": [{"n": "tea", "p": 2.5, "tags": ["hot", 1]}, {"n": "bun", "p": 3}]}')
data["sum"] = lambda: sum(i["p"] for i in data["items"])
template = "{{#items}}{{shop}}: {{n}} {{p}}{{#tags}} [{{.}}]{{/tags}}{{^tags}} -{{/tags}}\n{{/items}}total {{ sum }}"
print(render(parse(tokenize(template)), data))
