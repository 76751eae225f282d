"""These fetch the locked dependencies from the package index, unless uv has them in its cache."""

import pytest

from tools.packaging import install


@pytest.mark.parametrize("make_source", [install.wheel, install.git_url])
def test_pato_installs_outside_the_checkout_and_there_serves_the_page_and_a_match(make_source, tmp_path):
    install.check(install.install(make_source(tmp_path), tmp_path, as_a_user=False), tmp_path)
    assert (tmp_path / "pato.db").exists()
