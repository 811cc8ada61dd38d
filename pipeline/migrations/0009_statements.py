import django.db.models.deletion
from django.db import migrations, models

from pipeline.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [
        ("pipeline", "0008_pictures_run"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="change",
            name="replaced",
        ),
        AddColumn("photo", "withdrawn", models.BooleanField(default=False)),
        migrations.AddField(
            model_name="source",
            name="copy_of",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="source",
            name="has_statements",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="source",
            name="options",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="source",
            name="paths",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="written",
            field=models.BigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="StatementRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("digest", models.BigIntegerField()),
                ("basis", models.PositiveSmallIntegerField()),
                ("withdrawn", models.BooleanField()),
                ("path", models.TextField(db_index=True)),
                ("fingerprint", models.TextField()),
                ("name", models.TextField()),
                ("body", models.TextField()),
                (
                    "photo",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="statements", to="pipeline.photo"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="statements", to="pipeline.source"
                    ),
                ),
            ],
            options={
                "db_table": "pipeline_statement",
                "indexes": [
                    models.Index(fields=["fingerprint"], name="statements_by_fingerprint"),
                    models.Index(fields=["name"], name="statements_by_name"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("key", "source"), name="one_statement_a_key_in_a_source")
                ],
            },
        ),
    ]
