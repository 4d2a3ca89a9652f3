from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.utils import timezone

NO_PASSWORD = UNUSABLE_PASSWORD_PREFIX


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, email: str = "", name: str = "", **fields: Any) -> "User":
        return self.create(username=username.lower(), email=email.lower(), name=name, password=NO_PASSWORD, **fields)

    def known_as(self, login: str) -> "User | None":
        """The account with that username or, failing that, that email address."""
        login = login.strip().lower()
        if not login:
            return None
        return self.filter(username=login).first() or self.filter(email=login).first()


class User(AbstractBaseUser):
    username = models.CharField(max_length=254, unique=True)
    email = models.EmailField(blank=True, db_index=True)
    name = models.CharField(max_length=300, blank=True)
    is_active = models.BooleanField(default=True)
    is_superuser = models.BooleanField(default=False)
    can_teach = models.BooleanField(default=False)
    # Whoever holds a printed link can claim the account, so only mail or the university's sign-in proves who it is.
    address_confirmed = models.BooleanField(default=False)
    vouched_by = models.ForeignKey("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint("email", condition=~models.Q(email=""), name="one_account_an_email")]

    @property
    def display_name(self) -> str:
        return self.name or self.username

    @property
    def is_claimed(self) -> bool:
        return self.last_login is not None or self.has_usable_password()


class OneTimeLink(models.Model):
    """Lets its holder choose the account's password, once. Only a digest of the link is kept."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    was_mailed = models.BooleanField(default=False)
    expires_at = models.DateTimeField()


class ApiToken(models.Model):
    """The name by which a person knows one of their tokens."""

    # knox's key for it. knox's table depends on this app's, so a foreign key would make their migrations circular.
    digest = models.CharField(max_length=128, unique=True)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
