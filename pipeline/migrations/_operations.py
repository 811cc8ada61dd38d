"""Steps that several migrations take."""

from typing import Any

from django.db import migrations


class AddColumn(migrations.AddField):
    """Adds a field with a constant default at once, whereas Django would copy all of a table in SQLite."""

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        options = to_state.apps.get_model(app_label, self.model_name)._meta
        field, quoted = options.get_field(self.name), schema_editor.quote_name
        schema_editor.execute(
            f"ALTER TABLE {quoted(options.db_table)} ADD COLUMN {quoted(field.column)} "
            f"{field.db_type(schema_editor.connection)} NOT NULL "
            f"DEFAULT {schema_editor.quote_value(schema_editor.effective_default(field))}"
        )
