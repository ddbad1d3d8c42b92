"""The engines that `antheap up` does not run, started by their own scripts.

OpenSearch 2 comes from conda-forge. Elasticsearch is the test distribution on Maven Central, which
needs `mvn`, with LuceneAnalysis.java in place of the analysis module that it lacks.
"""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from es_mappings import languages
from service.stack.opensearch import hand_over, node_options
from service.stack.processes import start_child
from service.stack.programs import install

JAVA = "openjdk=21"  # the last long-term release with the security manager that these need


def start_other_engine(spec, home, folder, port, options=None, files=None):
    """`options` are the engine's own settings, and `files` go into its configuration folder."""
    name, version = spec.split("=")
    java = install(JAVA, home) / "lib/jvm"
    node, data = folder / "node", folder / "data"
    if name == "opensearch":
        shutil.copytree(install(spec, home) / "libexec/opensearch", node)
    else:
        _unpack_elasticsearch(version, node)
        _add_analysis(version, node, java)
        options = {"xpack.security.enabled": "false"} | (options or {})
    for path in (node / "plugins", node / "logs", data):
        path.mkdir(exist_ok=True)
    for file, content in (files or {}).items():
        (node / "config" / file).write_bytes(content)
    command = [
        node / "bin" / name,
        *node_options(port, data),
        *(f"-E{key}={value}" for key, value in (options or {}).items()),
    ]
    env = {
        "PATH": os.defpath,
        "ES_JAVA_HOME": str(java),
        "ES_JAVA_OPTS": "-Xms1g -Xmx1g",
        "OPENSEARCH_JAVA_HOME": str(java),
    }
    user = hand_over(node, node / "config", data)
    return start_child(spec, command, folder / "engine.log", env, user, cwd=node)


def _unpack_elasticsearch(version, node):
    artifact = f"org.elasticsearch.distribution.integ-test-zip:elasticsearch:{version}:zip"
    fetch = ["mvn", "-B", "-q", "dependency:copy", f"-Dartifact={artifact}"]
    subprocess.run([*fetch, f"-DoutputDirectory={node.parent}"], check=True, cwd=node.parent)
    shutil.unpack_archive(node.parent / f"elasticsearch-{version}.zip", node.parent)
    (node.parent / f"elasticsearch-{version}").rename(node)
    for script in (node / "bin").iterdir():
        script.chmod(0o755)


def _add_analysis(version, node, java):
    plugin, build = node / "plugins/lucene-analysis", node.parent / "build"
    plugin.mkdir(parents=True)
    build.mkdir()
    source = Path(__file__).with_name("LuceneAnalysis.java")
    (build / source.name).write_text(source.read_text().replace("@ANALYZERS@", _analyzers(node)))
    javac = [java / "bin/javac", "-proc:none", "-cp", f"{node}/lib/*", build / source.name]
    subprocess.run(javac, check=True)
    subprocess.run([java / "bin/jar", "cf", plugin / "plugin.jar", "-C", build, "."], check=True)
    (plugin / "plugin-descriptor.properties").write_text(
        "name=lucene-analysis\ndescription=Lucene's analyzers\nversion=1\n"
        f"classname={source.stem}\njava.version=21\nelasticsearch.version={version}\n"
    )


def _analyzers(node):
    """Elasticsearch's `english` is Lucene's EnglishAnalyzer, and so on."""
    wanted = {language.builtin for language in languages().values()} - {"standard"}
    with zipfile.ZipFile(next(node.glob("lib/lucene-analy*-common-*.jar"))) as jar:
        classes = re.findall(r"^(.*/(\w+)Analyzer)\.class$", "\n".join(jar.namelist()), re.M)
    return " ".join(
        f"{name.lower()}={path.replace('/', '.')}"
        for path, name in classes
        if name.lower() in wanted
    )
