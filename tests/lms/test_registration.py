import pytest

from lms.lti.addresses import check_address
from lms.models import Platform
from tests.support.courses import make_user
from ui.errors import Refusal

CANVAS = {
    "name": "Campus Canvas",
    "product": "canvas",
    "issuer": "https://canvas.instructure.com/",
    "client_id": "10000000000001",
    "deployment_ids": "1:a, 2:b",
}


def test_an_administrator_registers_a_platform_from_four_values(api_as):
    api = api_as(make_user("Administrator", is_superuser=True))
    made = api.post("/api/v1/platforms/", CANVAS).json()
    assert made["token_url"] == "https://sso.canvaslms.com/login/oauth2/token" and made["deployment_ids"] == "1:a\n2:b"
    assert "registered already" in api.post("/api/v1/platforms/", CANVAS).json()["detail"]
    assert api.post("/api/v1/platforms/", CANVAS | {"client_id": "2"}).status_code == 201
    assert "Give the" in api.post("/api/v1/platforms/", CANVAS | {"product": "other"}).json()["detail"]
    assert api.patch(f"/api/v1/platforms/{made['id']}/", {"is_active": False}).json()["is_active"] is False
    assert api.delete(f"/api/v1/platforms/{made['id']}/").status_code == 204
    teacher = api_as(make_user("Instructor", can_teach=True))
    for path in ("platforms/", "lti-tool/keys/"):
        assert teacher.post(f"/api/v1/{path}", CANVAS).status_code == 403


def test_a_platform_whose_people_have_accounts_keeps_its_issuer(lms, group, api_as):
    api, url = api_as(make_user("Administrator", is_superuser=True)), f"/api/v1/platforms/{lms.platform.pk}/"
    assert api.patch(url, {"issuer": "https://another.example"}).status_code == api.delete(url).status_code == 400


@pytest.mark.parametrize(
    "url",
    ["http://lms.example/x", "https://user:secret@lms.example/", "http://localhost/x", "javascript:1", "https://["],
)
def test_a_hosted_platform_is_reached_only_over_https(url):
    with pytest.raises(Refusal):
        check_address(url, Platform(token_url="https://lms.example/token"))
