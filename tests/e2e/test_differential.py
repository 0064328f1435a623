"""Generated libraries, changed at random and mixed class by class with their first version. Every probe must end on
a real JVM as `links` foretells. JARCLASH_TEST_SEEDS=FIRST:END runs other seeds."""

import os
from collections import Counter, defaultdict
from random import Random

import generated
import harness
import jvm
from harness import compile_java

SEEDS = range(*map(int, os.environ.get("JARCLASH_TEST_SEEDS", "0:60").split(":")))


def superclasses(name, versions):
    while name in versions:
        yield name
        name = next((parent for parent in versions[name][1].parents if versions[name][0][parent].kind != "interface"), None)


def can_meet(probe, error, detail):
    """Some of a probe's rows fail only at a call that it never makes."""
    if probe.members:
        return error != "IncompatibleClassChangeError" or detail.startswith(error)
    inherited_duty = probe.extends and error in ("AbstractMethodError", "IllegalAccessError") and "#" in detail
    return not inherited_duty or f".{probe.extends}#{probe.method}:" in detail or "#<init>" in detail


def foretold(rows, package, name, probe, versions):
    """The errors that this probe can meet: its own, and those of the classes that it loads, makes and calls."""
    errors = {error for error, detail in rows[f"{package}.app.{name}"] if can_meet(probe, error, detail)}
    # The verifier does not load a class to pass it as an interface.
    only_passed = probe.members and probe.uses[0] in versions and versions[probe.uses[0]][1].kind == "interface"
    for used in probe.uses[:1] if only_passed else probe.uses:
        errors |= {error for error, detail in rows[f"{package}.{used}"] if detail.startswith(error + ":")}
    for made in superclasses(probe.receiver or probe.extends, versions):
        errors |= {error for error, detail in rows[f"{package}.{made}"] if "#<init>" in detail or "#" not in detail}
    called = [f"#{probe.method}:" in detail and error for error, detail in rows[f"{package}.{probe.receiver}"]]
    return errors, set(filter(None, called))


class Differential(harness.Case):
    def test_links_agrees_with_the_jvm(self):
        old_sources, new_sources, probe_sources, probes, kept_old, loaded = {}, {}, [], {}, set(), {}
        for seed in SEEDS:
            random, package = Random(seed), f"s{seed}"
            old = generated.generate(random)
            new = generated.mutate(random, old)
            old_sources.update(generated.render(package, old))
            new_sources.update(generated.render(package, new))
            stale = {name for name in new if random.random() < 0.35}
            kept_old |= {f"{package}/{name}.class" for name in stale}
            loaded[package] = {name: (old, old[name]) if name in stale else (new, new[name]) for name in new}
            for number, probe in enumerate(generated.probes_of(old)):
                probe_sources.append(generated.render_probe(package, f"P{number}", probe))
                probes[f"{package}.app.P{number}"] = probe
        old_classes = compile_java(old_sources)
        classpath = [
            self.jar("app.jar", compile_java(*probe_sources, against=[old_classes])),
            self.jar("stale.jar", {name: old_classes[name] for name in sorted(kept_old)}),
            self.jar("new.jar", compile_java(new_sources)),
        ]
        rows = defaultdict(list)
        for error, name, detail in jvm.link_rows(self, classpath):
            rows[name].append((error, detail))
        endings = jvm.endings(classpath, list(probes))
        disagreements = []
        for name, probe in probes.items():
            package, _, simple = name.split(".")
            sure, on_call = foretold(rows, package, simple, probe, loaded[package])
            # A receiver's open method may be of another descriptor than the one called.
            if endings[name] not in (sure | on_call if endings[name] != "ok" else sure or {"ok"}):
                disagreements.append((name, probe, endings[name], sure, on_call))
        self.assertEqual(disagreements[:5], [], f"{len(disagreements)} of {len(probes)} probes")
        self.assertGreaterEqual(len(Counter(endings.values())), 8, Counter(endings.values()))
