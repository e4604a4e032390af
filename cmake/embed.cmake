# The script behind farfield_embed.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace farfield {
std::string_view ${NAME}() {
  using std::string_view_literals::operator\"\"sv;
  return \"${bytes}\"sv;
}
}
")
