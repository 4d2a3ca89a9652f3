"""A stand-in for Canvas or Moodle that refuses what each one's source and documentation say that it refuses."""

import json
import secrets
import time
from datetime import datetime
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from lms.lti.registration import save_platform
from lms.models import Platform
from tests.support.loopback import HangUp, Loopback

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{VOCABULARY}membership#Learner", f"{VOCABULARY}membership#Instructor"
SCORE, COLUMNS = f"{AGS}scope/score", f"{AGS}scope/lineitem.readonly"
MEMBERS = f"{NRPS}scope/contextmembership.readonly"
PAGE = 50


@cache
def rsa_key(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def canvas_error(status, message):
    return status, {"errors": {"type": "refused", "message": message}}


class StrictPlatform(Loopback):
    def __init__(self, product):
        self.product, self.is_canvas, self.client_id = product, product == "canvas", secrets.token_hex(6)
        self.kid, self.tool_keys, self.scopes = "first", [], {SCORE, COLUMNS, MEMBERS}
        self.tokens, self.assertions = {}, set()
        self.members, self.line_items = {}, []
        self.grades, self.stamps, self.posts, self.refusals = {}, {}, [], []
        self.attempts, self.attempts_allowed = {}, None
        self.published, self.concluded, self.column_exists, self.column_is_ours = True, False, True, True
        self.interruptions, self.loses_replies, self.broken_page, self.next_page_at = [], 0, None, None

    # The browser's side

    def register(self):
        self.platform = save_platform(
            Platform(),
            name=self.product.title(),
            product=self.product,
            issuer=self.url,
            client_id=self.client_id,
            deployment_ids="7:abc",
        )
        self.fetch_tool_keys()
        return self

    def fetch_tool_keys(self):
        self.tool_keys = Client().get("/lti/keys/").json()["keys"]

    def add(self, subject, role=LEARNER, **details):
        self.members[subject] = {"user_id": subject, "roles": [role], "name": f"Person {subject}", **details}

    def column_url(self, number=1):
        return f"{self.url}/lineitems/{number}" + "/lineitem?type_id=3" * (not self.is_canvas)

    def claims(self, subject, nonce, assignment=None):
        member, now = self.members[subject], int(time.time())
        grades = {"scope": [SCORE], "lineitems": f"{self.url}/lineitems"}
        return {
            "iss": self.url,
            "aud": self.client_id,
            "iat": now,
            "exp": now + 60,
            "nonce": nonce,
            "sub": subject,
            "name": member["name"],
            "email": member.get("email"),
            f"{LTI}lis": {"person_sourcedid": member.get("lis_person_sourcedid", "$Person.sourcedId")},
            f"{LTI}version": "1.3.0",
            f"{LTI}message_type": "LtiResourceLinkRequest",
            f"{LTI}deployment_id": "7:abc",
            f"{LTI}roles": member["roles"],
            f"{LTI}context": {"id": "course-1", "label": "STAT201", "title": "Mixed models"},
            f"{LTI}resource_link": {"id": "link-1", "title": "Homework 1"},
            f"{LTI}custom": {"assignment": str(assignment.pk)} if assignment else {},
            f"{AGS}claim/endpoint": grades | ({"lineitem": self.column_url()} if assignment else {}),
            f"{NRPS}claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
        }

    def authorise(self, browser, subject, assignment=None, changes=(), key=None, algorithm="RS256"):
        """The form that the platform has the browser post. A change to None leaves that claim out."""
        asked = {"iss": self.url, "client_id": self.client_id, "login_hint": subject, "lti_message_hint": "a&b"}
        sent_to = browser.post("/lti/login/", asked, headers={"Sec-Fetch-Dest": "document"}).url
        query = dict(parse_qsl(urlsplit(sent_to).query))
        assert sent_to.startswith(self.platform.login_url)
        assert query.items() >= {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}.items()
        assert query.items() >= {"prompt": "none", "login_hint": subject, "lti_message_hint": "a&b"}.items()
        assert urlsplit(query["redirect_uri"]).path == "/lti/launch/"
        claims = self.claims(subject, query["nonce"], assignment) | dict(changes)
        claims = {name: value for name, value in claims.items() if value is not None}
        key = None if algorithm == "none" else key or rsa_key(self.kid)
        return {"state": query["state"], "id_token": jwt.encode(claims, key, algorithm, {"kid": self.kid})}

    def launch(self, browser, subject, assignment=None, **options):
        """The response of the page on which a launch ends, or from which it sends the person on."""
        posted = browser.post("/lti/launch/", self.authorise(browser, subject, assignment, **options))
        return browser.get(posted.url) if posted.status_code == 303 else posted

    # The server's side

    def answer(self, asked):
        if not asked.headers.get("User-Agent"):
            return 403, "No user agent"
        if asked.path == urlsplit(self.platform.keys_url).path:
            public = jwt.algorithms.RSAAlgorithm.to_jwk(rsa_key(self.kid).public_key(), as_dict=True)
            return 200, {"keys": [public | {"kid": self.kid}]}
        if asked.path == urlsplit(self.platform.token_url).path:
            return self.token(asked.form)
        scope = SCORE if asked.method == "POST" else MEMBERS if asked.path == "/members" else COLUMNS
        if scope not in self.tokens.get(asked.headers.get("Authorization", "").removeprefix("Bearer "), ()):
            return 401, {"errors": "Invalid access token"}
        if scope != SCORE:
            return self.roster(asked) if scope == MEMBERS else (200, self.line_items)
        self.posts.append(json.loads(asked.body))
        if self.interruptions:
            return self.interruptions.pop(0)
        reply = (self.canvas_score if self.is_canvas else self.moodle_score)(asked, self.posts[-1])
        if reply[0] != 200:
            self.refusals.append(reply)
        if self.loses_replies:
            self.loses_replies -= 1
            raise HangUp
        return reply

    def token(self, form):
        try:
            assert form["grant_type"] == "client_credentials"
            assert form["client_assertion_type"] == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
            kid = jwt.get_unverified_header(form["client_assertion"])["kid"]
            key = jwt.PyJWKSet(self.tool_keys)[kid].key
            claims = jwt.decode(form["client_assertion"], key, ["RS256"], audience=self.platform.token_url, leeway=30)
            assert claims["iss"] == claims["sub"] == self.client_id and claims["jti"] not in self.assertions
            assert claims["exp"] > claims["iat"] > time.time() - 300
        except (AssertionError, KeyError, jwt.PyJWTError):
            return 400, {"error": "invalid_client"}
        self.assertions.add(claims["jti"])
        wanted, token = set(form["scope"].split()), secrets.token_hex()
        if self.is_canvas and not wanted <= self.scopes:
            return 400, {"error": "invalid_scope"}
        self.tokens[token] = wanted & self.scopes
        return 200, {"access_token": token, "expires_in": 3600, "scope": " ".join(self.tokens[token])}

    def roster(self, asked):
        if asked.headers["Accept"] != "application/vnd.ims.lti-nrps.v2.membershipcontainer+json":
            return 400, ""
        members, page = list(self.members.values()), int(asked.query.get("page", 1))
        if not self.is_canvas:
            short = [each | {"roles": [role.rpartition("#")[2] for role in each["roles"]]} for each in members]
            return 200, {"members": [each | {"status": "Active"} for each in short]}
        if page == self.broken_page:
            return 500, "Internal error"
        links = [f'<{self.url}/members?page=1>; rel="first"']
        if page * PAGE < len(members):
            links.append(f'<{self.next_page_at or self.url}/members?page={page + 1}>; rel="next"')
        return 200, {"members": members[(page - 1) * PAGE : page * PAGE]}, {"Link": ",".join(links)}

    def is_student(self, score):
        return LEARNER in self.members.get(score["userId"], {}).get("roles", ())

    def keep(self, score, stamp, progress):
        is_kept = "scoreGiven" in score and score["gradingProgress"] in progress
        self.grades[score["userId"]] = 100 * score["scoreGiven"] / score["scoreMaximum"] if is_kept else None
        self.stamps[score["userId"]] = stamp
        return 200, {}

    def canvas_score(self, asked, score):
        if asked.path != "/lineitems/1/scores" or not self.column_exists:
            return canvas_error(404, "The specified resource does not exist.")
        if self.concluded:
            return canvas_error(422, "This course has concluded. AGS requests will no longer be accepted.")
        if not score.keys() >= {"userId", "timestamp", "activityProgress", "gradingProgress"}:
            return canvas_error(400, "A parameter is missing")
        if not self.is_student(score):
            return canvas_error(422, "User not found in course or is not a student")
        stamp = datetime.fromisoformat(score["timestamp"])
        if stamp.tzinfo is None or stamp.timestamp() < self.stamps.get(score["userId"], 0):
            return canvas_error(400, "Provided timestamp before last updated timestamp")
        if "scoreGiven" in score and (score["scoreGiven"] < 0 or score.get("scoreMaximum", 0) <= 0):
            return canvas_error(422, "ScoreMaximum or ScoreGiven is out of range")
        if not self.published:
            return canvas_error(422, "This assignment is still unpublished")
        if score.get("https://canvas.instructure.com/lti/submission", {}).get("new_submission", True):
            if self.attempts.get(score["userId"], 0) == self.attempts_allowed:
                return canvas_error(422, "The maximum number of allowed attempts has been reached")
            self.attempts[score["userId"]] = self.attempts.get(score["userId"], 0) + 1
        return self.keep(score, stamp.timestamp(), ("FullyGraded", "PendingManual"))

    def moodle_score(self, asked, score):
        if asked.query.get("type_id") != "3" or not self.column_is_ours:
            return (403, "Line item does not exist."), ""
        if asked.headers["Content-Type"] != "application/vnd.ims.lis.v1.score+json":
            return 400, ""
        if asked.path != "/lineitems/1/lineitem/scores" or not self.column_exists:
            return (404, "Not Found: Grade item 1 doesn't exist."), ""
        required = {"userId", "timestamp", "activityProgress", "gradingProgress"}
        if not (score.keys() >= required and self.is_student(score)) or ("scoreGiven" in score) > (
            "scoreMaximum" in score
        ):
            return (400, "Incorrect score received"), ""
        second = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if second <= self.stamps.get(score["userId"], 0):
            return (409, "Refusing score with an earlier timestamp"), ""
        return self.keep(score, second, ("FullyGraded",))
