from django import template

from question_bank.skills import label_of

register = template.Library()
register.filter("skill_label", label_of)
