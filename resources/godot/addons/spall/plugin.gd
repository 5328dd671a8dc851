@tool
extends EditorPlugin
## Lists the add-on among the project's plugins. [SpallLevel] works whether or not it is enabled.
