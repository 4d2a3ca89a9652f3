import django.db.models.deletion
import question_bank.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Blob',
            fields=[
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('content', models.BinaryField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Bank',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120)),
                ('description', models.TextField(blank=True, max_length=2000)),
                ('bundled', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('editors', models.ManyToManyField(blank=True, related_name='banks', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='BankFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(max_length=200)),
                ('bank', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='files', to='question_bank.bank')),
                ('blob', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.blob')),
            ],
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.CharField(help_text="The `id` in the item's file.", max_length=200)),
                ('path', models.CharField(help_text="Where the item's file goes in an export.", max_length=200)),
                ('retired', models.BooleanField(default=False)),
                ('bank', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='items', to='question_bank.bank')),
            ],
        ),
        migrations.CreateModel(
            name='Deck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('scope', models.CharField(max_length=100)),
                ('position', models.BigIntegerField(default=0)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='question_bank.item')),
            ],
        ),
        migrations.CreateModel(
            name='ItemVersion',
            fields=[
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('id', models.BigIntegerField(default=question_bank.models.new_id, primary_key=True, serialize=False)),
                ('number', models.PositiveIntegerField()),
                ('source', models.TextField()),
                ('catalogue', models.JSONField(default=dict, help_text="The catalogue's entries for the mistakes that it names.")),
                ('files', models.JSONField(default=dict, help_text='The digest of each file that it reads, by path.')),
                ('title', models.TextField()),
                ('skills', models.JSONField(default=list)),
                ('kinds', models.JSONField(default=list)),
                ('parts', models.JSONField(default=list, help_text="Each part's id, kind and points.")),
                ('tags', models.TextField(help_text='Skills and kinds as ` skill:B1 kind:number `, for search on any database.')),
                ('note', models.CharField(blank=True, max_length=200)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='versions', to='question_bank.item')),
            ],
        ),
        migrations.AddField(
            model_name='item',
            name='latest',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.itemversion'),
        ),
        migrations.CreateModel(
            name='StoredVariant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('scope', models.CharField(help_text='Where variants must differ, such as a course.', max_length=100)),
                ('holder', models.CharField(max_length=100)),
                ('fingerprint', models.CharField(max_length=64)),
                ('repeat', models.PositiveIntegerField(default=0, help_text='How many in the scope had this variant already.')),
                ('shown', models.TextField(help_text='The variant as JSON text: a JSON column would reorder its keys.')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='variants', to='question_bank.item')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='variants', to='question_bank.itemversion')),
            ],
        ),
        migrations.CreateModel(
            name='KeyRevision',
            fields=[
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('id', models.BigIntegerField(default=question_bank.models.new_id, primary_key=True, serialize=False)),
                ('number', models.PositiveIntegerField(default=1)),
                ('keys', models.TextField(help_text='JSON text.')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='question_bank.itemversion')),
                ('variant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='question_bank.storedvariant')),
            ],
        ),
        migrations.AddConstraint(
            model_name='bank',
            constraint=models.UniqueConstraint(condition=models.Q(('bundled', True)), fields=('bundled',), name='one_bundled_bank'),
        ),
        migrations.AddConstraint(
            model_name='bankfile',
            constraint=models.UniqueConstraint(fields=('bank', 'path'), name='one_file_a_path'),
        ),
        migrations.AddConstraint(
            model_name='deck',
            constraint=models.UniqueConstraint(fields=('item', 'scope'), name='one_deck_a_scope'),
        ),
        migrations.AddConstraint(
            model_name='itemversion',
            constraint=models.UniqueConstraint(fields=('item', 'number'), name='one_version_a_number'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.UniqueConstraint(fields=('bank', 'slug'), name='one_item_an_id'),
        ),
        migrations.AddConstraint(
            model_name='storedvariant',
            constraint=models.UniqueConstraint(fields=('version', 'scope', 'holder'), name='one_variant_a_holder'),
        ),
        migrations.AddConstraint(
            model_name='storedvariant',
            constraint=models.UniqueConstraint(fields=('item', 'scope', 'fingerprint', 'repeat'), name='variants_differ_in_scope'),
        ),
        migrations.AddConstraint(
            model_name='keyrevision',
            constraint=models.UniqueConstraint(fields=('variant', 'number'), name='one_revision_a_number'),
        ),
        migrations.AddConstraint(
            model_name='keyrevision',
            constraint=models.UniqueConstraint(fields=('variant', 'version'), name='one_revision_a_version'),
        ),
    ]
