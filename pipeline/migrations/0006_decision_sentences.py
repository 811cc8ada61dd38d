from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pipeline", "0005_model_switches"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="sentence",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="imported_revision",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
