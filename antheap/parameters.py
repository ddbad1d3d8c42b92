"""The options that every algorithm shares. Defaults are the `tuned` preset's."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    space: Literal["neighbourhood", "terms"] = Field(
        default="neighbourhood",
        description="Describe documents by their neighbours, which gives seeds too, or by terms.",
    )
    weighting: Literal["log-tf-idf", "tf-idf", "tf-df"] = Field(
        default="log-tf-idf",
        description="Term weight: TF-IDF with damped counts, paper 2's TF-IDF, or paper 3's tf/df.",
    )
    tag_weight: float = Field(
        default=2,
        ge=1,
        le=100,
        description="What a title word counts for; h1 to h6, b, u, i and meta step down towards 1.",
    )
    min_documents: int = Field(
        default=2, ge=1, le=1000, description="Terms found in fewer documents are dropped as rare."
    )
    features: int = Field(
        default=0,
        ge=0,
        le=100_000,
        description="Keep this many terms, those of highest information gain; 0 keeps all.",
    )
    seed: int = Field(
        default=0, ge=0, lt=2**32, description="Another seed makes other random choices."
    )


# What each paper's preset changes in the options above.
PAPER_1: dict[str, object] = {
    "space": "terms",
    "weighting": "tf-idf",
    "tag_weight": 1,
    "min_documents": 1,
}
PAPER_2 = PAPER_1 | {"min_documents": 2}
PAPER_3 = PAPER_1 | {"weighting": "tf-df", "tag_weight": 4, "min_documents": 2}
