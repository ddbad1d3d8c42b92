from service.stack.scipy_reference import reference_records


def test_docstrings_become_records_of_prose():
    records = {record.id: record for record in reference_records()}
    butter = records["scipy.signal.butter"]
    assert butter.title == "scipy.signal.butter: Butterworth digital and analog filter design"
    assert butter.subjects == ["signal"]
    assert butter.url.endswith("/reference/generated/scipy.signal.butter.html")
    assert "maximally flat" in butter.content
    assert "savgol_coeffs" in records["scipy.signal.savgol_coeffs"].content.split()  # on its own
    assert records["scipy.special.j0"].abstract.startswith("Bessel function")  # not its signature
    assert len(records) > 1200
    text = " ".join(f"{record.abstract} {record.content}" for record in records.values())
    for noise in (">>>", ":math:", "array_like, optional", "object inherits from it"):
        assert noise not in text
