"""Logs as JSON lines on standard error, each with the id of the request that caused it."""

import logging
import sys

import structlog
from structlog.typing import Processor

log = structlog.get_logger()


def configure_logging() -> None:
    context: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    as_json = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*context, as_json],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=as_json, foreign_pre_chain=context)
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
    # It logs a traceback for each retry; the request's own line says that the engine failed.
    logging.getLogger("elastic_transport").setLevel(logging.ERROR)


def request_id() -> str:
    return str(structlog.contextvars.get_contextvars().get("request_id", ""))
