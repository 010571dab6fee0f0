// Shared libraries.

#include "src/os.hpp"

#include <algorithm>

#include <dlfcn.h>

namespace sycl::detail::os {

/// Those that dlopen tries for this library, in order, besides its cache.
static std::vector<std::string> loader_folders() {
  Dl_info place;
  void *self = nullptr;
  dladdr1(&fork_depth, &place, &self, RTLD_DL_LINKMAP);
  Dl_serinfo sizes = {};
  dlinfo(self, RTLD_DI_SERINFOSIZE, &sizes);
  std::vector<Dl_serinfo> list(divide_up(sizes.dls_size, sizeof sizes), sizes);
  dlinfo(self, RTLD_DI_SERINFO, list.data());
  const Dl_serpath *entries = list.front().dls_serpath;
  std::vector<std::string> folders(sizes.dls_cnt);
  for (std::size_t i = 0; i < folders.size(); ++i)
    folders[i] = entries[i].dls_name;
  return folders;
}

/// An empty entry of a search path is listed as ".".
static bool means_working_folder(const std::string &folder) {
  std::vector<std::string_view> parts = split(folder, '/');
  return folder[0] != '/' && std::all_of(parts.begin(), parts.end(),
                                         [](auto part) { return part == "."; });
}

/// Null, with a line in \p problems, if it fails.
static void *load_library(const char *name,
                          std::vector<std::string> &problems) {
  // The loader also looks in these within each folder.
  constexpr char variants[] = "{glibc-hwcaps/*/,{,tls/}"
                              "{,haswell/,xeon_phi/,x86_64/,aarch64/}"
                              "{,avx512_1/,atomics/}{,x86_64/}}";
  constexpr int mode = RTLD_NOW | RTLD_LOCAL;
  const std::vector<std::string> folders = loader_folders();
  if (*name == '/' ||
      std::none_of(folders.begin(), folders.end(), means_working_folder) ||
      matches_no_file(concat(variants, name).c_str())) {
    void *handle = dlopen(name, mode);
    if (!handle)
      problems.emplace_back(dlerror());
    return handle;
  }

  // The loader cannot be told to leave a folder out.
  for (const std::string &folder : folders)
    if (!means_working_folder(folder))
      if (void *handle = dlopen(concat(folder, "/", name).c_str(), mode))
        return handle;
  problems.push_back(concat(
      name, ": it is never taken from the working folder, which an empty entry "
            "or a '.' in LD_LIBRARY_PATH or the program's RPATH names; remove "
            "that entry, or give the driver's folder in full"));
  return nullptr;
}

shared_library::shared_library(const library_names &names) {
  for (const char *name : names.on_linux) {
    name_ = name;
    handle_ = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    if (handle_)
      return;
  }
  std::vector<std::string> problems;
  for (const char *name : names.on_linux) {
    name_ = name;
    handle_ = load_library(name, problems);
    if (handle_)
      return;
  }
  fail(errc::runtime, "cannot load ", join(problems, "; "));
}

void *shared_library::find(const char *symbol) const {
  return dlsym(handle_, symbol);
}

const void *module_holding(const void *address) noexcept {
  Dl_info found;
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

} // namespace sycl::detail::os
