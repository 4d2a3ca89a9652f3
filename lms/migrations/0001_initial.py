import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('courses', '0001_initial'),
        ('ui', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ToolKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kid', models.CharField(max_length=64, unique=True)),
                ('private_pem', models.TextField()),
                ('public_jwk', models.JSONField()),
                ('signs_from', models.DateTimeField()),
            ],
            options={
                'ordering': ['-signs_from', '-id'],
            },
        ),
        migrations.CreateModel(
            name='CourseLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('context_id', models.CharField(max_length=255)),
                ('title', models.CharField(max_length=200)),
                ('members_url', models.CharField(blank=True, max_length=1000)),
                ('columns_url', models.CharField(blank=True, max_length=1000)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='platform_links', to='courses.course')),
                ('job', models.ForeignKey(help_text='The latest sync.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ui.job')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Column',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=1000)),
                ('title', models.CharField(max_length=200)),
                ('named_id', models.BigIntegerField(help_text='The assignment that its link last named; staff may differ.', null=True)),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('check_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('assignment', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='courses.assignment')),
                ('link', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='columns', to='lms.courselink')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ExportedSheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('sheet', models.TextField()),
                ('job', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ui.job')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Identity',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('subject', models.CharField(max_length=255)),
                ('made_account', models.BooleanField(default=True, help_text='The account was made for this identity.')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('instructor', 'Instructor'), ('ta', 'TA'), ('student', 'Student')], max_length=12)),
                ('name', models.CharField(max_length=200)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('student_id', models.CharField(blank=True, max_length=64)),
                ('has_left', models.BooleanField(default=False)),
                ('enrolment', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='platform_members', to='courses.enrolment')),
                ('identity', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='lms.identity')),
                ('link', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='lms.courselink')),
                ('match', models.ForeignKey(help_text="The roster's entry that has their email or student id, until someone says whether it is theirs.", null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='courses.enrolment')),
            ],
        ),
        migrations.CreateModel(
            name='Delivery',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('basis', models.CharField(help_text='A digest of all that the score was worked from.', max_length=32)),
                ('points', models.FloatField(null=True)),
                ('out_of', models.FloatField(null=True)),
                ('sent_points', models.FloatField(null=True)),
                ('sent_out_of', models.FloatField(null=True)),
                ('in_doubt', models.BooleanField(default=False, help_text='A score was posted, and may or may not have been kept.')),
                ('state', models.CharField(choices=[('held', 'Held back'), ('waiting', 'Waiting'), ('refused', 'Refused'), ('delivered', 'Delivered')], max_length=10)),
                ('reason', models.TextField(blank=True)),
                ('tries', models.PositiveIntegerField(default=0)),
                ('due_at', models.DateTimeField(db_index=True, help_text='Empty: there is nothing to send.', null=True)),
                ('stamped_at', models.DateTimeField(help_text='The timestamp of the last post.', null=True)),
                ('column', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='lms.column')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='lms.member')),
            ],
        ),
        migrations.CreateModel(
            name='Platform',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='What people here call it, such as “Campus Canvas”.', max_length=100)),
                ('product', models.CharField(choices=[('canvas', 'Canvas'), ('moodle', 'Moodle'), ('other', 'Another LTI 1.3 platform')], max_length=10)),
                ('issuer', models.CharField(help_text='Moodle calls it the platform ID.', max_length=255)),
                ('client_id', models.CharField(max_length=255, verbose_name='client ID')),
                ('deployment_ids', models.TextField(help_text='One a line.', max_length=20000, verbose_name='deployment IDs')),
                ('login_url', models.CharField(max_length=1000, verbose_name='authentication request URL')),
                ('token_url', models.CharField(max_length=1000, verbose_name='access token URL')),
                ('keys_url', models.CharField(max_length=1000, verbose_name='public keyset URL')),
                ('token_audience', models.CharField(blank=True, help_text='Empty: the access token URL, as Canvas and Moodle expect.', max_length=1000)),
                ('makes_teachers', models.BooleanField(default=True, verbose_name='its instructors may make courses and banks here')),
                ('is_active', models.BooleanField(default=True, verbose_name='accept its launches and send it scores')),
                ('keys', models.JSONField(blank=True, default=list)),
                ('keys_fetched_at', models.DateTimeField(blank=True, null=True)),
                ('busy_until', models.DateTimeField(default=django.utils.timezone.now, help_text='The lease of the one worker that is sending.')),
                ('rung_until', models.DateTimeField(default=django.utils.timezone.now, help_text='Until then, a sender is taken to be on its way.')),
                ('paused_until', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('problem', models.TextField(blank=True, help_text='Why it takes no scores at present.')),
            ],
            options={
                'ordering': ['name', 'id'],
                'constraints': [models.UniqueConstraint(fields=('issuer', 'client_id'), name='registered_once')],
            },
        ),
        migrations.CreateModel(
            name='Launch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('nonce', models.CharField(max_length=64, unique=True)),
                ('ticket', models.CharField(max_length=64, unique=True)),
                ('claims', models.JSONField(help_text='Emptied once it has been used.', null=True)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('platform', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='lms.platform')),
            ],
        ),
        migrations.AddField(
            model_name='identity',
            name='platform',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='identities', to='lms.platform'),
        ),
        migrations.AddField(
            model_name='courselink',
            name='platform',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='lms.platform'),
        ),
        migrations.AddConstraint(
            model_name='column',
            constraint=models.UniqueConstraint(fields=('link', 'url'), name='one_column_an_address'),
        ),
        migrations.AddConstraint(
            model_name='exportedsheet',
            constraint=models.UniqueConstraint(fields=('job', 'number'), name='exported_once'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('link', 'identity'), name='a_member_once'),
        ),
        migrations.AddConstraint(
            model_name='delivery',
            constraint=models.UniqueConstraint(fields=('column', 'member'), name='one_delivery_a_cell'),
        ),
        migrations.AddConstraint(
            model_name='identity',
            constraint=models.UniqueConstraint(fields=('platform', 'subject'), name='one_account_a_subject'),
        ),
        migrations.AddConstraint(
            model_name='identity',
            constraint=models.UniqueConstraint(fields=('platform', 'user'), name='one_subject_an_account'),
        ),
        migrations.AddConstraint(
            model_name='courselink',
            constraint=models.UniqueConstraint(fields=('platform', 'context_id'), name='linked_once'),
        ),
    ]
