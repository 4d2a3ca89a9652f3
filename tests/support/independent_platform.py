"""A course site built on lti1p3platform, which makes and checks every LTI message itself."""

import json
from html import escape
from types import SimpleNamespace

from cryptography.hazmat.primitives import serialization
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

from tests.support.loopback import Loopback
from tests.support.strict_platform import INSTRUCTOR, LEARNER, rsa_key

PEOPLE = {"teacher": ("Instructor", INSTRUCTOR), "s1": ("Student 1", LEARNER), "s2": ("Student 2", LEARNER)}


def concrete(abstract, **methods):
    """The library's class, with the methods that this site needs and no others."""
    return type(abstract.__name__, (abstract,), dict.fromkeys(abstract.__abstractmethods__) | methods)


class IndependentPlatform(Loopback):
    def __init__(self, tool_url):
        self.tool_url, self.links, self.scores = tool_url, [], []

    def configuration(self):
        key, pem = rsa_key("first"), serialization.Encoding.PEM
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
        registration = (
            Registration()
            .set_iss(self.url)
            .set_client_id("client-1")
            .set_deployment_id("deployment-1")
            .set_oidc_login_url(f"{self.tool_url}/lti/login/")
            .set_launch_url(f"{self.tool_url}/lti/launch/")
            .set_deeplink_launch_url(f"{self.tool_url}/lti/choose/")
            .set_tool_key_set_url(f"{self.tool_url}/lti/keys/")
            .set_platform_public_key(public.decode())
            .set_platform_private_key(private.decode())
        )
        keep = concrete(
            LTI1P3PlatformConfAbstract, init_platform_config=lambda it: vars(it).update(_registration=registration)
        )
        return keep()

    def answer(self, asked):
        configuration = self.configuration()
        request = SimpleNamespace(method=asked.method, get_data=asked.query, headers=asked.headers)
        match asked.path:
            case "/course":
                login = concrete(OIDCLoginAbstract, get_lti_message_hint=lambda _: asked.query["to"])(
                    request, configuration
                )
                if asked.query["to"] == "choose":
                    login.set_deeplinking_launch_url()
                source = escape(login.prepare_preflight_url(asked.query["as"]))
                return 200, f'<h1>The platform</h1><iframe src="{source}" width="800" height="520"></iframe>'
            case "/authorise":
                return 200, self.launch(request, configuration)
            case "/keys":
                return 200, configuration.get_jwks()
            case "/token":
                return 200, configuration.get_access_token(asked.form)
            case "/chosen":
                self.links += configuration.validate_deeplinking_resp(asked.form)
                return 200, f"<p>Added {escape(self.links[-1]['title'])}</p>"
            case "/members":
                members = [{"user_id": pk, "name": name, "roles": [role]} for pk, (name, role) in PEOPLE.items()]
                service = concrete(
                    NamesRoleProvisioningService,
                    get_context_by_id=lambda _: Context(id="course-1", label="STAT201", title="Mixed models"),
                    get_member_data_page=lambda _: {"content": members, "has_next": False},
                )(request, configuration, f"{self.url}/members")
                reply = service.handle_resp(service.handle_get_members)
                return reply.code, reply.result
            case "/lineitems/1/scores":
                request.json = json.loads(asked.body)
                service = concrete(
                    AssignmentsGradesService,
                    update_score=lambda _, item, score: self.scores.append(score) or UpdateScoreStatus.SUCCESS,
                )(request, configuration, f"{self.url}/lineitems")
                return service.handle_resp(service.handle_update_score, line_item_id="1").code, {}
        return 404, ""

    def launch(self, request, configuration):
        def form(_, data):
            fields = "".join(
                f'<input type="hidden" name="{a}" value="{escape(data[a])}">' for a in ("id_token", "state")
            )
            submit = "<script>document.forms[0].submit()</script>"
            return f'<form method="post" action="{data["launch_url"]}">{fields}</form>{submit}'

        launch = concrete(LTIAdvantageMessageLaunchAbstract, render_launch_form=form)(request, configuration)
        subject, place = request.get_data["login_hint"], request.get_data["lti_message_hint"]
        name, role = PEOPLE[subject]
        launch.set_user_data(subject, [role], name, f"{subject}@example.edu")
        launch.set_launch_context_claim("course-1", context_title="Mixed models", context_label="STAT201")
        launch.set_nrps(f"{self.url}/members")
        if place == "choose":
            launch.set_dl(f"{self.url}/chosen", accept_types={"ltiResourceLink"})
        else:
            launch.set_resource_link_claim(place)
        if place == "assignment":
            launch.set_custom_parameters_claim(self.links[0]["custom"])
            launch.set_ags(f"{self.url}/lineitems", f"{self.url}/lineitems/1")
        return launch.lti_launch()
