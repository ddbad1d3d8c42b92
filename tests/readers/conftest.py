import pytest

from service.readers import read


@pytest.fixture
def entries(tmp_path):
    """Write a file and read all that it holds."""

    def write_and_read(name, data, /, **mapping):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read(path, mapping))

    return write_and_read
