#include "draw/canvas/png_check.h"

#include <png.h>

#include <csetjmp>
#include <string>

#include "core/error.h"

namespace farfield {
namespace {

void TakeBytes(png_structp reader, png_bytep to, size_t size) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
  if (rest.size() < size) png_error(reader, "it is cut short");
  rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
}

void Fail(png_structp reader, png_const_charp why) {
  *static_cast<std::string*>(png_get_error_ptr(reader)) = why;
  png_longjmp(reader, 1);
}

// libpng leaves by longjmp, so nothing here may have a destructor.
void ReadThrough(png_structp reader, png_infop info) {
  if (setjmp(png_jmpbuf(reader)) != 0) return;
  png_set_crc_action(reader, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  // A wrong sum of the pixels counts as benign. So does an odd colour profile, which is left
  // unread.
  png_set_benign_errors(reader, 0);
  png_set_keep_unknown_chunks(reader, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_read_info(reader, info);
  for (int pass = png_set_interlace_handling(reader); pass > 0; --pass) {
    for (png_uint_32 row = png_get_image_height(reader, info); row > 0; --row)
      png_read_row(reader, nullptr, nullptr);
  }
  png_read_end(reader, info);
}

}  // namespace

void CheckPng(std::string_view png) {
  std::string fault;
  png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, &fault, Fail,
                                              [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(reader);
  if (!info) throw std::bad_alloc();
  png_set_read_fn(reader, &png, TakeBytes);
  ReadThrough(reader, info);
  png_destroy_read_struct(&reader, &info, nullptr);
  if (!fault.empty())
    throw Error(ErrorCode::kInvalidArgument, "it is a damaged or incomplete PNG ({})", fault);
}

}  // namespace farfield
