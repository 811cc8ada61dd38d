from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pipeline", "0004_photographers_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="pictures",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="translate",
            field=models.BooleanField(default=False),
        ),
    ]
