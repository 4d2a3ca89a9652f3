import django.db.models.deletion
import django.utils.timezone
import grading.models.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('courses', '0001_initial'),
        ('question_bank', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('arrived_at', models.DateTimeField()),
                ('is_repeat', models.BooleanField(default=False, help_text='Unchanged, but worth more now that an earlier part has changed. It uses no attempt.')),
                ('digest', models.CharField(blank=True, max_length=64)),
                ('text', models.TextField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('arrived_at', models.DateTimeField()),
                ('language', models.CharField(choices=[('python', 'Python'), ('r', 'R')], default='python', max_length=10)),
                ('from_drafts', models.BooleanField(default=False, help_text="Made from the drafts when an exam's time ended.")),
                ('unchanged', models.JSONField(default=list, help_text='Ids of earlier answers that were sent again as they were.')),
                ('idempotency_key', models.CharField(blank=True, max_length=200)),
                ('digest', models.CharField(blank=True, help_text='Of the request, to tell a retry from a reused key.', max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('attempts_back', models.JSONField(default=list, help_text='Ids of answers that no longer use an attempt.')),
                ('hints_back', models.JSONField(default=list, help_text='Ids of hint uses that no longer cost anything.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.keyrevision')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='undone_by', to='grading.correction')),
            ],
        ),
        migrations.CreateModel(
            name='Mark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by_person', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('outcome', models.CharField(choices=[('correct', 'Correct'), ('partial', 'Partly right'), ('wrong', 'Wrong'), ('invalid', 'Could not be read'), ('error', 'Not marked yet'), ('unmarked', 'Awaiting a person'), ('withdrawn', 'Handed back to the machine')], max_length=10)),
                ('credit', grading.models.fields.FractionField(help_text='Of the part, from 0 to 1, before hints and lateness.')),
                ('needs_person', models.BooleanField(default=False, help_text='It has no score until a person marks it.')),
                ('flagged', models.BooleanField(default=False, help_text='A TA should look at it.')),
                ('followed_through', models.BooleanField(default=False)),
                ('mistake_names', models.TextField(blank=True, help_text='As ` name name `, for search on any database.')),
                ('reason', models.TextField(blank=True, help_text='Why it was marked so. For staff.')),
                ('comment', models.TextField(blank=True, help_text='From a person to the student, in Markdown.')),
                ('rubric', models.JSONField(default=list, help_text='The rubric lines applied, each with at least its `text`.')),
                ('message', models.TextField(blank=True)),
                ('feedback_html', models.TextField(blank=True)),
                ('read_as_html', models.TextField(blank=True)),
                ('output', models.TextField(blank=True, help_text="What the code printed on the student's own data.")),
                ('answer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='grading.answer')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('correction', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='grading.correction')),
                ('revision', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.keyrevision')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField(default=0, help_text='Goes up with each change to its record. Raising it is what locks the question.')),
                ('has_hints', models.BooleanField(default=False)),
                ('has_corrections', models.BooleanField(default=False)),
                ('to_hand_in', models.BooleanField(default=False, help_text='An exam question that may hold unsubmitted work.')),
                ('gave_up_at', models.DateTimeField(help_text='When the student asked for the solution, in practice.', null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('allocation', models.OneToOneField(help_text='Empty for extra practice, which counts towards nothing.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='question', to='courses.allocation')),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='courses.assignment')),
                ('assignment_item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='courses.assignmentitem')),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='courses.enrolment')),
                ('revision', models.ForeignKey(help_text='The keys that mark it now.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.keyrevision')),
                ('variant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='question_bank.storedvariant')),
                ('version', models.ForeignKey(help_text='As drawn, before any regrade.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.itemversion')),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('tells_of_marks', models.BooleanField(default=True, help_text="Held back until the student's marks are released.")),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('read_at', models.DateTimeField(null=True)),
                ('question', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='grading.question')),
            ],
        ),
        migrations.CreateModel(
            name='HintUse',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('number', models.PositiveSmallIntegerField(help_text='From 1.')),
                ('taken_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('question', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='hints', to='grading.question')),
            ],
        ),
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('text', models.TextField(blank=True)),
                ('language', models.CharField(max_length=10)),
                ('saved_at', models.DateTimeField()),
                ('question', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to='grading.question')),
            ],
        ),
        migrations.AddField(
            model_name='correction',
            name='question',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='corrections', to='grading.question'),
        ),
        migrations.AddField(
            model_name='answer',
            name='question',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='grading.question'),
        ),
        migrations.CreateModel(
            name='Regrade',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('voided', models.JSONField(default=list, help_text='Every part that is void from now on. The rest share its points.')),
                ('no_score_falls', models.BooleanField(default=True)),
                ('reason', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('assignment_item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='regrades', to='courses.assignmentitem')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('undoes', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='undone_by', to='grading.regrade')),
                ('version', models.ForeignKey(help_text='Whose keys and weights apply.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.itemversion')),
            ],
        ),
        migrations.AddField(
            model_name='correction',
            name='regrade',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='corrections', to='grading.regrade'),
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('language', models.CharField(choices=[('python', 'Python'), ('r', 'R')], max_length=10)),
                ('code', models.TextField()),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('rung_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('leased_until', models.DateTimeField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('message', models.TextField(blank=True)),
                ('output', models.TextField(blank=True)),
                ('result', models.TextField(blank=True, help_text='What the function returned, as text.')),
                ('plots', models.JSONField(default=list, help_text='PNG images, in base64.')),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='courses.enrolment')),
                ('question', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='grading.question')),
            ],
        ),
        migrations.CreateModel(
            name='Ticket',
            fields=[
                ('submission', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='ticket', serialize=False, to='grading.submission')),
                ('rung_at', models.DateTimeField(help_text='When the broker was last told. Empty: it awaits its turn.', null=True)),
                ('leased_until', models.DateTimeField(help_text='No other worker takes it before this time.', null=True)),
                ('tries', models.PositiveSmallIntegerField(default=0)),
                ('problem', models.TextField(blank=True, help_text='Why it waits. For staff.')),
                ('set_aside_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='submission',
            name='question',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='grading.question'),
        ),
        migrations.AddField(
            model_name='answer',
            name='submission',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='grading.submission'),
        ),
        migrations.AddIndex(
            model_name='question',
            index=models.Index(condition=models.Q(('to_hand_in', True)), fields=['assignment'], name='questions_to_hand_in'),
        ),
        migrations.AddConstraint(
            model_name='question',
            constraint=models.UniqueConstraint(fields=('enrolment', 'variant'), name='one_question_a_variant'),
        ),
        migrations.AddConstraint(
            model_name='hintuse',
            constraint=models.UniqueConstraint(fields=('question', 'part', 'number'), name='a_hint_is_taken_once'),
        ),
        migrations.AddConstraint(
            model_name='draft',
            constraint=models.UniqueConstraint(fields=('question', 'part'), name='one_draft_a_part'),
        ),
        migrations.AddConstraint(
            model_name='correction',
            constraint=models.UniqueConstraint(fields=('question', 'regrade'), name='a_regrade_applies_once'),
        ),
        migrations.AddConstraint(
            model_name='run',
            constraint=models.UniqueConstraint(condition=models.Q(('finished_at', None)), fields=('enrolment',), name='one_run_at_a_time'),
        ),
        migrations.AddField(
            model_name='ticket',
            name='enrolment',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tickets', to='courses.enrolment'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(condition=models.Q(('idempotency_key', ''), _negated=True), fields=('question', 'idempotency_key'), name='a_request_counts_once'),
        ),
    ]
