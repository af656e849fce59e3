"""The servers of the trials. Each starts at its first use, and ends with the suite."""

import os
import socket
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .runs import HERE, Bench, started, wait_until

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "pig-on-spark")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serve(bench: Bench, name: str, command: Sequence[object], **options: Any) -> subprocess.Popen[str]:
    folder = bench.scratch / name
    folder.mkdir(exist_ok=True)
    log = bench.servers.enter_context((folder / "log").open("w"))
    return bench.servers.enter_context(started(command, cwd=folder, **({"stdout": log, "stderr": log} | options)))


def standalone_cluster(bench: Bench) -> str:
    """A master and two workers, which pass for two hosts, since Spark speculates only on another."""
    port = free_port()
    address = f"spark://127.0.0.1:{port}"
    spark_class = bench.home / "bin/spark-class"
    environment = bench.environment | {
        "SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false"
    }
    options = ["--host", "127.0.0.1", "--port", port, "--webui-port", free_port()]
    master = serve(bench, "master", [spark_class, "org.apache.spark.deploy.master.Master", *options], env=environment)
    wait_until(lambda: is_listening(port), master)
    for host in ("127.0.0.1", "127.0.0.2"):
        options = ["--host", host, "--cores", 2, "--memory", "3g", "--webui-port", free_port(), "--work-dir", "work"]
        serve(
            bench,
            f"worker-{host}",
            [spark_class, "org.apache.spark.deploy.worker.Worker", *options, address],
            env=environment | {"SPARK_LOCAL_IP": host, "SPARK_LOCAL_HOSTNAME": host},
        )
    wait_until(lambda: (bench.scratch / "master/log").read_text().count("Registering worker") == 2, master)
    return address


def dependencies(pom: str, folder: Path, *options: str) -> Path:
    command = ["mvn", "-B", "-q", "-f", str(HERE / pom), "dependency:copy-dependencies"]
    subprocess.run([*command, f"-DoutputDirectory={folder}", *options], check=True)
    return folder


def libraries(bench: Bench) -> Path:
    return dependencies("pom.xml", CACHE / "trial-libraries")


def s3_client(bench: Bench) -> Path:
    version = next(Path(bench.home, "jars").glob("hadoop-client-api-*.jar")).stem.rpartition("-")[2]
    return dependencies("s3-client.xml", CACHE / f"s3-client-{version}", f"-Dhadoop.version={version}")


@dataclass
class Hadoop:
    process: subprocess.Popen[str]
    configuration: Path
    address: str

    def tries(self, *words: object) -> bool:
        """Whether a command of `hadoop fs` succeeds. It must print nothing."""
        assert self.process.stdin and self.process.stdout
        print(*words, sep="\t", file=self.process.stdin, flush=True)
        code: str = self.process.stdout.readline().strip()
        assert code, self.log()
        return code == "0"

    def log(self) -> str:
        return (self.configuration.parent / "log").read_text()[-3000:]

    def fs(self, *words: object) -> None:
        assert self.tries(*words), self.log()


def hadoop_cluster(bench: Bench) -> Hadoop:
    folder = bench.scratch / "hadoop"
    (folder / "conf").mkdir(parents=True)
    java = ["java", "--add-opens=java.base/java.lang=ALL-UNNAMED", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    process = serve(
        bench,
        "hadoop",
        [*java, "-cp", f"{bench.shared(libraries)}/*", HERE / "MiniCluster.java", folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=bench.environment | {"AWS_EC2_METADATA_DISABLED": "true"},
    )
    assert process.stdout
    address = next((line.strip() for line in process.stdout if line.startswith("hdfs://")), None)
    assert address, (folder / "log").read_text()[-3000:]
    return Hadoop(process, folder / "conf", address)


def s3_server(bench: Bench) -> dict[str, str]:
    """MinIO with a bucket named `bucket`, and Hadoop's settings for it."""
    home = CACHE / "minio"
    if not home.exists():
        subprocess.run(
            ["micromamba", "create", "-y", "-q", "-p", home, "-c", "conda-forge", "minio-server"], check=True
        )
    (bench.scratch / "minio/data/bucket").mkdir(parents=True)
    port = free_port()
    user, password = "tester", os.urandom(12).hex()
    process = serve(
        bench,
        "minio",
        [home / "bin/minio", "server", "--address", f"127.0.0.1:{port}", "data"],
        env=os.environ
        | {"MINIO_ROOT_USER": user, "MINIO_ROOT_PASSWORD": password, "MINIO_BROWSER": "off", "MINIO_UPDATE": "off"},
    )
    wait_until(lambda: is_listening(port), process)
    return {
        "fs.s3a.endpoint": f"http://127.0.0.1:{port}",
        "fs.s3a.endpoint.region": "us-east-1",
        "fs.s3a.path.style.access": "true",
        # Hadoop would go on to ask the machine's metadata service.
        "fs.s3a.aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key": user,
        "fs.s3a.secret.key": password,
    }
