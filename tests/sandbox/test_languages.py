import pytest

from sandbox.languages import available_languages, installed_r


@pytest.fixture(autouse=True)
def asked_afresh():
    installed_r.cache_clear()
    yield
    installed_r.cache_clear()


def test_without_r_only_python_is_offered(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert (available_languages(), installed_r().lack) == (("python",), "R is not installed")


@pytest.mark.needs("r")
def test_r_is_offered_with_lme4():
    assert available_languages() == ("python", "r")


@pytest.mark.needs("r")
def test_r_is_not_offered_without_lme4(monkeypatch, tmp_path):
    profile = tmp_path / "profile.R"
    profile.write_text(f'cat("Welcome"); assign(".lib.loc", "{tmp_path}", environment(.libPaths))\n')
    monkeypatch.setenv("R_PROFILE_USER", str(profile))
    assert (available_languages(), installed_r().lack) == (("python",), "R is installed without lme4 and nlme")
