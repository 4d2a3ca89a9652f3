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
        ('ui', '0001_initial'),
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
            name='KnownScores',
            fields=[
                ('enrolment', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='courses.enrolment')),
                ('scores', models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name='NamesHidden',
            fields=[
                ('enrolment', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='courses.enrolment')),
            ],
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
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('revision', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.keyrevision')),
                ('answer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='grading.answer')),
                ('correction', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='marks', to='grading.correction')),
            ],
        ),
        migrations.CreateModel(
            name='CorrectionBank',
            fields=[
                ('course', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='courses.course')),
                ('bank', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='question_bank.bank')),
            ],
        ),
        migrations.CreateModel(
            name='Export',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('shape', models.CharField(max_length=20)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('viewer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='exports', to='courses.enrolment')),
            ],
        ),
        migrations.CreateModel(
            name='Exported',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('grades', models.JSONField(default=dict)),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.enrolment')),
                ('viewer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.enrolment')),
            ],
        ),
        migrations.CreateModel(
            name='GradeFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('content_type', models.CharField(max_length=100)),
                ('content', models.BinaryField()),
                ('job', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ui.job')),
                ('viewer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.enrolment')),
            ],
        ),
        migrations.CreateModel(
            name='InsightReport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('audience', models.CharField(help_text="A digest of a TA's sections. Empty for the whole class.", max_length=32)),
                ('class_list', models.CharField(help_text='A digest of the students whose work was read.', max_length=32)),
                ('stamp', models.CharField(help_text='Changes whenever their work does.', max_length=100)),
                ('findings', models.TextField(help_text='JSON text.')),
                ('made_at', models.DateTimeField()),
                ('assignment', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.assignment')),
            ],
        ),
        migrations.CreateModel(
            name='PlatformColumn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('shape', models.CharField(max_length=20)),
                ('heading', models.CharField(max_length=300)),
                ('assignment', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.assignment')),
            ],
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('voided', models.JSONField(default=list)),
                ('no_score_falls', models.BooleanField(default=True)),
                ('reason', models.TextField(blank=True, help_text='Shown, with their marks, to the students concerned.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('assignment_item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='proposals', to='courses.assignmentitem')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('job', models.ForeignKey(help_text='The preview, and then the regrade itself.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ui.job')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.itemversion')),
            ],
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
            name='Effect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('applied', models.BooleanField(default=False)),
                ('before', grading.models.fields.FractionField(help_text="The question's score, from 0 to 1.")),
                ('after', grading.models.fields.FractionField()),
                ('direction', models.SmallIntegerField(default=0, help_text='1 if the score rises, -1 if it falls.')),
                ('kept', models.BooleanField(default=False, help_text='The score would have fallen, if that were allowed.')),
                ('answers_changed', models.PositiveIntegerField(default=0)),
                ('by_people', models.PositiveIntegerField(default=0, help_text="Changed answers on which a person's mark stays.")),
                ('attempts_back', models.PositiveIntegerField(default=0)),
                ('hints_back', models.PositiveIntegerField(default=0)),
                ('problem', models.TextField(blank=True, help_text='Why the question still has its old keys.')),
                ('turn', models.PositiveIntegerField(default=0, help_text="The question's turn when `marks` were made.")),
                ('marks', models.JSONField(default=dict, help_text="The preview's new marks, by answer id.")),
                ('proposal', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='effects', to='grading.proposal')),
                ('question', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='grading.question')),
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
            model_name='proposal',
            name='follows',
            field=models.ForeignKey(help_text="The item's last regrade when it was proposed.", null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='grading.regrade'),
        ),
        migrations.AddField(
            model_name='proposal',
            name='regrade',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='proposal', to='grading.regrade'),
        ),
        migrations.AddField(
            model_name='proposal',
            name='undoes',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='grading.regrade'),
        ),
        migrations.AddField(
            model_name='correction',
            name='regrade',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='corrections', to='grading.regrade'),
        ),
        migrations.CreateModel(
            name='RubricLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('text', models.TextField(help_text='Shown to the student, in Markdown.')),
                ('credit', grading.models.fields.FractionField(help_text='Of the part, from -1 to 1.')),
                ('seed', models.PositiveSmallIntegerField(help_text="Its place in the item's own rubric, if it is from it.", null=True)),
                ('retired', models.BooleanField(default=False)),
                ('edition', models.PositiveIntegerField(default=1)),
                ('assignment_item', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.assignmentitem')),
            ],
        ),
        migrations.CreateModel(
            name='RubricEdit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('credit', grading.models.fields.FractionField()),
                ('retired', models.BooleanField()),
                ('reason', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('line', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='edits', to='grading.rubricline')),
            ],
            options={
                'abstract': False,
            },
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
            name='SecondLook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=100)),
                ('state', models.CharField(choices=[('open', 'Open'), ('passed', 'With the instructor'), ('resolved', 'Resolved')], db_index=True, default='open', max_length=10)),
                ('answer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='second_looks', to='grading.answer')),
                ('question', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='second_looks', to='grading.question')),
            ],
        ),
        migrations.CreateModel(
            name='Remark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('ask', 'wrote'), ('reply', 'replied'), ('resolve', 'resolved this'), ('pass', 'passed this to the instructor')], max_length=10)),
                ('text', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('look', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='remarks', to='grading.secondlook')),
            ],
            options={
                'abstract': False,
            },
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
        migrations.CreateModel(
            name='Agreement',
            fields=[
                ('mark', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='agreement', serialize=False, to='grading.mark')),
                ('reason', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='RubricMark',
            fields=[
                ('mark', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='made_up', serialize=False, to='grading.mark')),
                ('start', grading.models.fields.FractionField(help_text='The credit that the lines were added to.')),
                ('lines', models.ManyToManyField(related_name='uses', to='grading.rubricline')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('answer', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='claim', serialize=False, to='grading.answer')),
                ('until', models.DateTimeField()),
                ('holder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddIndex(
            model_name='mark',
            index=models.Index(condition=models.Q(('needs_person', True)), fields=['answer'], name='marks_needing_a_person'),
        ),
        migrations.AddIndex(
            model_name='mark',
            index=models.Index(condition=models.Q(('flagged', True)), fields=['answer'], name='marks_flagged'),
        ),
        migrations.AddIndex(
            model_name='mark',
            index=models.Index(condition=models.Q(('by_person', True)), fields=['answer'], name='marks_by_people'),
        ),
        migrations.AddConstraint(
            model_name='exported',
            constraint=models.UniqueConstraint(fields=('viewer', 'enrolment'), name='exported_once_a_viewer'),
        ),
        migrations.AddConstraint(
            model_name='insightreport',
            constraint=models.UniqueConstraint(fields=('assignment', 'audience'), name='one_report_an_audience'),
        ),
        migrations.AddConstraint(
            model_name='platformcolumn',
            constraint=models.UniqueConstraint(fields=('assignment', 'shape'), name='one_column_a_platform'),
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
            model_name='effect',
            constraint=models.UniqueConstraint(fields=('proposal', 'applied', 'question'), name='one_effect_a_stage'),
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
            model_name='rubricline',
            constraint=models.UniqueConstraint(fields=('assignment_item', 'part', 'seed'), name='a_line_is_seeded_once'),
        ),
        migrations.AddConstraint(
            model_name='run',
            constraint=models.UniqueConstraint(condition=models.Q(('finished_at', None)), fields=('enrolment',), name='one_run_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='secondlook',
            constraint=models.UniqueConstraint(fields=('question', 'part'), name='one_thread_a_part'),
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
