from django.db import migrations, models

from pipeline.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [("pipeline", "0003_suspensions")]

    operations = [
        AddColumn("photo", "time_zone", models.TextField(blank=True)),
        AddColumn("photo", "albums", models.TextField(blank=True)),
        AddColumn("photo", "folders", models.TextField(blank=True)),
        AddColumn("photo", "file_name", models.TextField(blank=True)),
        AddColumn("photo", "people", models.TextField(blank=True)),
        AddColumn("photo", "rating", models.SmallIntegerField(default=0)),
        AddColumn("photo", "favourite", models.BooleanField(default=False)),
        AddColumn("photo", "camera", models.TextField(blank=True)),
        AddColumn("photo", "lens", models.TextField(blank=True)),
    ]
