"""Random libraries, random changes to them, and probes that each do one thing with the library as it first was."""

import copy
from dataclasses import dataclass, field

VALUES = {"int": "0", "long": "0L", "String": "null"}


@dataclass
class Member:
    name: str
    type: str
    is_field: bool
    static: bool = False
    access: str = "public"
    final: bool = False
    abstract: bool = False


@dataclass
class Type:
    name: str
    kind: str  # "class", "abstract class" or "interface"
    parents: list = field(default_factory=list)
    members: list = field(default_factory=list)
    overrides: set = field(default_factory=set)
    public: bool = True
    final: bool = False


def ancestors(types, name):
    found = {name: types[name]}
    for parent in types[name].parents:
        found.update(ancestors(types, parent))
    return found


def normalise(types):
    """Repairs whatever a change left that would not compile."""
    for each in types.values():
        parents = [name for name in each.parents if name in types]
        classes = [name for name in parents if types[name].kind != "interface" and not types[name].final]
        each.parents = classes[: each.kind != "interface"] + [name for name in parents if types[name].kind == "interface"]
        each.final &= each.kind == "class"
        for member in each.members:
            member.abstract &= not (member.is_field or member.static) and each.kind != "class"
            if each.kind == "interface":
                member.access, member.final = "public", member.is_field
                member.static |= member.is_field
            if member.abstract:
                member.final, member.access = False, member.access.replace("private", "")


def generate(random):
    types = {}
    for index in range(7):
        each = Type(f"T{index}", random.choice(["class", "class", "abstract class", "interface"]))
        each.parents = random.sample(list(types), min(len(types), random.randint(0, 3)))
        for number in range(random.randint(1, 3)):
            member = Member(f"m{index}{number}", random.choice(list(VALUES)), random.random() < 0.3, random.random() < 0.25)
            member.abstract, member.access = random.random() < 0.4, random.choice(["public"] * 4 + ["protected"])
            each.members.append(member)
        each.overrides = {member.name for other in types.values() for member in other.members if random.random() < 0.3}
        types[each.name] = each
    normalise(types)
    return types


def mutate(random, original):
    types = copy.deepcopy(original)
    for number in range(random.randint(2, 5)):
        each = random.choice(list(types.values()))
        member = random.choice(each.members) if each.members else Member("", "int", False)
        earlier = [name for name in types if name < each.name]
        change = random.choice(["drop", "type", "static", "access", "final", "abstract", "move", "add", "kind", "parent", "adopt", "hide", "seal", "vanish"])
        if change in ("drop", "move") and each.members:
            each.members.remove(member)
            if change == "move":
                random.choice(list(types.values())).members.append(member)
        elif change == "type":
            member.type = random.choice(list(VALUES))
        elif change == "access":
            member.access = random.choice(["protected", "", "private"])
        elif change in ("static", "final", "abstract"):
            setattr(member, change, not getattr(member, change))
        elif change == "add":
            each.members.append(Member(f"added{number}", "int", False, abstract=True))
        elif change == "kind":
            each.kind = random.choice(["class", "abstract class", "interface"])
        elif change == "parent" and each.parents:
            each.parents.remove(random.choice(each.parents))
        elif change == "adopt" and earlier:
            each.parents = list(dict.fromkeys([random.choice(earlier), *each.parents]))
        elif change == "hide":
            each.public = False
        elif change == "seal":
            each.final = True
        elif change == "vanish":
            del types[each.name]
    normalise(types)
    return types


def render_member(each, member):
    words = [member.access, "static" * member.static, "final" * member.final]
    if member.is_field:
        computed = {"int": "new int[0].length", "long": "System.nanoTime()", "String": "new String()"}[member.type]
        return f"{' '.join(words)} {member.type} {member.name} = {computed};"
    if member.abstract:
        return f"{member.access} abstract {member.type} {member.name}();"
    words.append("default" * (each.kind == "interface" and not member.static))
    return f"{' '.join(words)} {member.type} {member.name}() {{ return {VALUES[member.type]}; }}"


def render(package, types):
    sources = {}
    for each in types.values():
        members = list(each.members)
        for above in list(ancestors(types, each.name).values())[1:]:
            for member in above.members:
                overridable = not (member.is_field or member.static or member.final or member.access == "private")
                if overridable and each.kind != "interface" and (member.name in each.overrides or (member.abstract and each.kind == "class")):
                    members.append(Member(member.name, member.type, False))
        interfaces = [name for name in each.parents if types[name].kind == "interface"]
        header = [f"extends {name}" for name in each.parents if name not in interfaces]
        if interfaces:
            header.append(("extends " if each.kind == "interface" else "implements ") + ", ".join(interfaces))
        body = " ".join(render_member(each, member) for member in members)
        constructor = "" if each.kind == "interface" else f"public {each.name}() {{}}"
        modifiers = "public " * each.public + "final " * each.final
        sources[f"{package}/{each.name}.java"] = f"package {package}; {modifiers}{each.kind} {each.name} {' '.join(header)} {{ {constructor} {body} }}"
    return sources


@dataclass
class Probe:
    statements: str
    members: str = ""
    extends: str = ""
    uses: tuple = ()  # the library's classes that it initializes or names
    receiver: str = ""
    method: str = ""


def probes_of(types):
    for each in types.values():
        for above in ancestors(types, each.name).values():
            yield from member_probes(each, above)
            if above is not each:
                yield Probe("", f"{above.name} up({each.name} value) {{ return value; }}", uses=(above.name, each.name))


def member_probes(each, above):
    for member in above.members:
        use = member.name if member.is_field else member.name + "()"
        if member.access == "protected":
            if each.kind == "class":
                yield Probe(f"Object o = super.{use};", extends=each.name, uses=(each.name,), method=member.name)
        elif member.static:
            if each is above or member.is_field or above.kind != "interface":
                yield Probe(f"Object o = {each.name}.{use};", uses=(each.name,))
        elif each.kind == "class":
            made = {"uses": (each.name, above.name), "receiver": each.name, "method": member.name}
            yield Probe(f"{above.name} a = new {each.name}(); Object o = a.{use};", **made)
            if member.is_field:
                yield Probe(f"new {each.name}().{use} = {VALUES[member.type]};", **{**made, "uses": (each.name,)})


def render_probe(package, name, probe):
    extends = f"extends {probe.extends}" if probe.extends else ""
    return f"package {package}.app; import {package}.*; public class {name} {extends} implements Runnable {{ public void run() {{ {probe.statements} }} {probe.members} }}"
