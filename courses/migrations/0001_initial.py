import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from decimal import Decimal
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0001_initial'),
        ('question_bank', '0001_initial'),
        ('ui', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Course',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(help_text='Names this run of the course, such as STAT201-2027S.', max_length=40)),
                ('title', models.CharField(max_length=200)),
                ('term', models.CharField(blank=True, max_length=60)),
                ('time_zone', models.CharField(default='UTC', help_text='Deadlines are typed and shown in this zone.', max_length=64)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'ordering': ['-id'],
                'constraints': [models.UniqueConstraint(django.db.models.functions.text.Lower('code'), name='course_code_is_unique')],
            },
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=200)),
                ('instructions', models.TextField(blank=True, max_length=20000)),
                ('kind', models.CharField(choices=[('homework', 'Homework'), ('exam', 'Timed exam'), ('practice', 'Practice')], default='homework', max_length=12)),
                ('state', models.CharField(choices=[('draft', 'Draft'), ('publishing', 'Being published'), ('published', 'Published')], default='draft', max_length=12)),
                ('published_at', models.DateTimeField(blank=True, null=True)),
                ('total_points', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=10)),
                ('opens_at', models.DateTimeField(blank=True, help_text='Empty: as soon as it is published.', null=True, verbose_name='opens')),
                ('due_at', models.DateTimeField(blank=True, help_text='Work that arrives after this is late.', null=True, verbose_name='due')),
                ('closes_at', models.DateTimeField(blank=True, help_text='Late work is taken until this time. Empty: it closes when due.', null=True, verbose_name='closes')),
                ('time_limit_minutes', models.PositiveIntegerField(blank=True, help_text='Exams only. It runs from the moment each student starts.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10080)], verbose_name='time limit (minutes)')),
                ('late_penalty_percent', models.PositiveSmallIntegerField(default=0, help_text='Taken off any work that is late.', validators=[django.core.validators.MaxValueValidator(100)], verbose_name='late penalty (%)')),
                ('daily_penalty_percent', models.PositiveSmallIntegerField(default=0, help_text='Also taken off for each day or part of a day.', validators=[django.core.validators.MaxValueValidator(100)], verbose_name='penalty a day (%)')),
                ('attempt_limit', models.PositiveSmallIntegerField(blank=True, help_text='Empty: no limit.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='attempts at each part')),
                ('scoring', models.CharField(choices=[('best', 'Best attempt'), ('last', 'Last attempt')], default='best', max_length=8, verbose_name='score that counts')),
                ('hint_cost_percent', models.PositiveSmallIntegerField(default=0, help_text='Each hint takes this share of its part.', validators=[django.core.validators.MaxValueValidator(100)], verbose_name='cost of a hint (%)')),
                ('marks_release', models.CharField(choices=[('at_once', 'At once'), ('after_close', 'After it closes'), ('manual', 'When I release them')], default='at_once', max_length=12, verbose_name='marks')),
                ('feedback_release', models.CharField(choices=[('at_once', 'At once'), ('after_close', 'After it closes'), ('manual', 'When I release them')], default='at_once', max_length=12, verbose_name='feedback')),
                ('solutions_release', models.CharField(choices=[('at_once', 'At once'), ('after_close', 'After it closes'), ('manual', 'When I release them')], default='after_close', help_text="“At once” shows a question's solution when the student has finished that question.", max_length=12, verbose_name='solutions')),
                ('marks_released_at', models.DateTimeField(blank=True, null=True)),
                ('feedback_released_at', models.DateTimeField(blank=True, null=True)),
                ('solutions_released_at', models.DateTimeField(blank=True, null=True)),
                ('second_looks_until', models.DateTimeField(blank=True, help_text='Students may ask for a second look until this time. Empty: no closing date.', null=True)),
                ('job', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ui.job')),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='courses.course')),
            ],
            options={
                'ordering': [models.OrderBy(models.F('due_at'), nulls_last=True), 'id'],
            },
        ),
        migrations.CreateModel(
            name='Enrolment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('instructor', 'Instructor'), ('ta', 'TA'), ('student', 'Student')], default='student', max_length=12)),
                ('limited_to_sections', models.BooleanField(default=False, help_text="A TA who sees only their sections' students.")),
                ('name', models.CharField(max_length=200)),
                ('given_name', models.CharField(blank=True, max_length=200)),
                ('family_name', models.CharField(blank=True, max_length=200)),
                ('sort_name', models.CharField(blank=True, max_length=200)),
                ('username', models.CharField(blank=True, max_length=150)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('student_id', models.CharField(blank=True, max_length=64)),
                ('platform_id', models.CharField(blank=True, help_text="The learning platform's own number.", max_length=64)),
                ('extra_time_percent', models.PositiveSmallIntegerField(default=0, help_text='Added to every timed exam.', validators=[django.core.validators.MaxValueValidator(400)], verbose_name='extra time (%)')),
                ('trust', models.CharField(choices=[('trusted', 'Trusted'), ('unless_printed', 'Unless Printed'), ('needs_link', 'Needs Link')], default='trusted', max_length=16)),
                ('invited_at', models.DateTimeField(blank=True, null=True)),
                ('is_preview', models.BooleanField(default=False)),
                ('dropped_at', models.DateTimeField(blank=True, null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='courses.course')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='enrolments', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Pool',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('draw', models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='items drawn for each student')),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pools', to='courses.assignment')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='AssignmentItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('points', models.DecimalField(decimal_places=2, max_digits=6, validators=[django.core.validators.MinValueValidator(Decimal('0'))])),
                ('attempt_limit', models.PositiveSmallIntegerField(blank=True, help_text="Empty: the assignment's limit.", null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='attempts')),
                ('problem', models.TextField(blank=True, help_text='Why the item could not be certified.')),
                ('warning', models.TextField(blank=True, help_text="What certification has to tell the item's author.")),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='items', to='courses.assignment')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='assignment_items', to='question_bank.itemversion')),
                ('pool', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='items', to='courses.pool')),
            ],
            options={
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='RosterAccount',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='roster_account', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('with_address', models.BooleanField()),
                ('course', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='courses.course')),
                ('made_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='RosterUpload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('people', models.JSONField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='courses.course')),
            ],
        ),
        migrations.CreateModel(
            name='Section',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='courses.course')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Extension',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('opens_at', models.DateTimeField(blank=True, null=True, verbose_name='opens')),
                ('due_at', models.DateTimeField(blank=True, null=True, verbose_name='due')),
                ('closes_at', models.DateTimeField(blank=True, null=True, verbose_name='closes')),
                ('extra_minutes', models.PositiveIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(10080)])),
                ('extra_attempts', models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(1000)])),
                ('reason', models.CharField(blank=True, help_text='Seen by instructors only.', max_length=300)),
                ('granted_at', models.DateTimeField(auto_now=True)),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='extensions', to='courses.assignment')),
                ('enrolment', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='extensions', to='courses.enrolment')),
                ('granted_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('section', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='extensions', to='courses.section')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='enrolment',
            name='sections',
            field=models.ManyToManyField(blank=True, related_name='enrolments', to='courses.section'),
        ),
        migrations.CreateModel(
            name='Allocation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('variant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='allocations', to='question_bank.storedvariant')),
                ('assignment_item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='allocations', to='courses.assignmentitem')),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='allocations', to='courses.enrolment')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('assignment_item', 'enrolment'), name='allocated_once')],
            },
        ),
        migrations.CreateModel(
            name='ExamStart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('started_at', models.DateTimeField()),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='starts', to='courses.assignment')),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='exam_starts', to='courses.enrolment')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('assignment', 'enrolment'), name='exam_starts_once')],
            },
        ),
        migrations.CreateModel(
            name='Excusal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.CharField(blank=True, help_text='Seen by instructors only.', max_length=300)),
                ('granted_at', models.DateTimeField(auto_now=True)),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='excusals', to='courses.assignment')),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='excusals', to='courses.enrolment')),
                ('granted_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('assignment', 'enrolment'), name='excused_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='section',
            constraint=models.UniqueConstraint(fields=('course', 'name'), name='section_name_is_unique'),
        ),
        migrations.AddConstraint(
            model_name='extension',
            constraint=models.CheckConstraint(condition=models.Q(('enrolment', None), ('section', None), _connector='XOR'), name='for_a_student_or_a_section'),
        ),
        migrations.AddConstraint(
            model_name='extension',
            constraint=models.UniqueConstraint(fields=('assignment', 'enrolment'), name='one_extension_a_student'),
        ),
        migrations.AddConstraint(
            model_name='extension',
            constraint=models.UniqueConstraint(fields=('assignment', 'section'), name='one_extension_a_section'),
        ),
        migrations.AddIndex(
            model_name='enrolment',
            index=models.Index(fields=['course', 'sort_name'], name='courses_enr_course__ee624b_idx'),
        ),
        migrations.AddConstraint(
            model_name='enrolment',
            constraint=models.UniqueConstraint(condition=models.Q(('is_preview', False)), fields=('course', 'user'), name='enrolled_once'),
        ),
        migrations.AddConstraint(
            model_name='enrolment',
            constraint=models.UniqueConstraint(condition=models.Q(('dropped_at', None), ('is_preview', True)), fields=('course', 'user'), name='one_live_preview'),
        ),
    ]
