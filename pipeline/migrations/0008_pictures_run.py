from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pipeline", "0007_saved_selections"),
    ]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="kind",
            field=models.CharField(
                choices=[
                    ("train", "Train"),
                    ("import", "Import"),
                    ("publish", "Publish"),
                    ("restore", "Restore"),
                    ("pictures", "Pictures"),
                ],
                max_length=16,
            ),
        ),
    ]
