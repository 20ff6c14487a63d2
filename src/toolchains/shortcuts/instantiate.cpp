// A plugin that gives GCC what Clang has as -fpch-instantiate-templates.
//
// GCC puts off the templates that a header uses until the end of the source, so each compile makes them anew even
// if the header is precompiled. After this pragma they are made already, and are saved with the header.

// GCC's own functions, declared here since its plugin headers are seldom installed. If their names or types
// change, the plugin does not load.
struct cpp_reader;
void c_register_pragma(const char *space, const char *name, void (*handler)(cpp_reader *));
void instantiate_pending_templates(int retries);

extern "C" {
int plugin_is_GPL_compatible;

int plugin_init(void *, void *) {
    c_register_pragma("olymp", "instantiate", [](cpp_reader *) { instantiate_pending_templates(0); });
    return 0;
}
}
