"""Every setting, read from `ANTHEAP_*` variables."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, FilePath, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from service.problems import Invalid

CORES = os.cpu_count() or 1


def _split_commas(value: str | list[str]) -> list[str]:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaList = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]
EngineUrl = Annotated[str, Field(pattern=r"^https?://[^/]")]
Port = Annotated[int, Field(ge=1, le=65535)]
Count = Annotated[int, Field(ge=1)]
Seconds = Annotated[float, Field(gt=0)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ANTHEAP_", env_ignore_empty=True, frozen=True, use_attribute_docstrings=True
    )

    es_url: Annotated[
        list[EngineUrl], NoDecode, BeforeValidator(_split_commas), Field(repr=False)
    ] = []
    """The engine's nodes, separated by commas. Unset: the local stack."""
    es_cloud_id: str | None = None
    """An Elastic Cloud id, in place of `es_url`."""
    es_username: str | None = None
    """User for basic authentication."""
    es_password: SecretStr = SecretStr("")
    """Password for basic authentication."""
    es_api_key: SecretStr | None = None
    """An encoded Elasticsearch API key."""
    es_ca_file: FilePath | None = None
    """Certificate of a private authority that signed the engine's."""
    es_timeout: Seconds = 10
    """Seconds to wait for one search."""
    redis_url: Annotated[str | None, Field(pattern="^(rediss?|unix)://", repr=False)] = None
    """Redis, with its password if any; `rediss://` for TLS. Unset: the local stack."""
    redis_ca_file: FilePath | None = None
    """Certificate of a private authority that signed Redis's."""
    namespace: Annotated[str, Field(pattern="^[a-z][a-z0-9_]{0,31}$")] = "antheap"
    """Prefix of every index and Redis key, so that deployments can share servers."""
    config: FilePath | None = None
    """TOML file that declares collections over existing indices, and API keys."""

    host: str = "127.0.0.1"
    """Address that the API listens on."""
    port: Port = 8000
    """Port that the API listens on."""
    public: bool = False
    """Let callers without a key search every collection, even from other machines."""
    cors_origins: CommaList = []
    """Origins whose pages may call the API, separated by commas."""
    rate_limit: Count = 500
    """Requests a second for one caller."""
    max_body_mb: Count = 64
    """Largest request body."""
    api_processes: Count = min(CORES, 4)
    """gunicorn processes."""
    api_threads: Annotated[int, Field(ge=4)] = 64
    """Threads in each gunicorn process. A waiting request holds one."""

    workers: Count = min(CORES, 8)
    """Worker processes for each of the two queues."""
    max_queued: Count = 500
    """Jobs that may wait in one queue."""
    job_seconds: Count = 120
    """Time limit for clustering one result list."""
    job_memory_mb: Count = 2048
    """Memory limit for one worker."""
    vector_cache_mb: Count = 1024
    """Bound on documents' term vectors in Redis."""
    result_cache_mb: Count = 256
    """Bound on results in Redis. Jobs take a quarter as much again."""

    home: Path = Path("~/.local/share/antheap")
    """Where the local stack keeps its programs and data. As root: /var/lib/antheap."""
    local_es_port: Port = 9271
    """Port of the local stack's engine."""
    local_redis_port: Port = 6371
    """Port of the local stack's Redis."""

    @property
    def engine_is_local(self) -> bool:
        return not (self.es_url or self.es_cloud_id)

    @property
    def engine_urls(self) -> list[str]:
        return self.es_url or [f"http://127.0.0.1:{self.local_es_port}"]

    @property
    def redis_address(self) -> str:
        return self.redis_url or f"redis://127.0.0.1:{self.local_redis_port}"


@cache
def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"ANTHEAP_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise Invalid("invalid_setting", "; ".join(faults)) from None
