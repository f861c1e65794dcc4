#include "acl_compat/toolchain/driver/symbols.h"

#include <elf.h>

#include <cstring>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/system.h"

namespace foothill::driver {

ObjectNames ReadObjectNames(const std::string& path) {
  const std::string file = ReadFile(path);
  const auto require = [](bool condition) {
    if (!condition) throw Error("the host compiler did not produce a 64-bit ELF object");
  };
  const auto read = [&](auto record, size_t offset) {
    require(offset <= file.size() && sizeof(record) <= file.size() - offset);
    std::memcpy(&record, file.data() + offset, sizeof(record));
    return record;
  };
  const Elf64_Ehdr header = read(Elf64_Ehdr{}, 0);
  require(file.starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64);
  const auto section = [&](size_t index) {
    return read(Elf64_Shdr{}, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto name = [&](size_t table, size_t offset) {
    offset += section(table).sh_offset;
    require(offset < file.size());
    return std::string(file.c_str() + offset);
  };
  // Numbers too large for the header are kept in the first section's.
  const size_t sections = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const size_t section_names =
      header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link;

  ObjectNames names;
  for (size_t index = 1; index < sections; ++index) {
    const Elf64_Shdr table = section(index);
    names.sections.push_back(name(section_names, table.sh_name));
    if (table.sh_type != SHT_SYMTAB) continue;
    for (size_t i = 1; i < table.sh_size / sizeof(Elf64_Sym); ++i) {
      const Elf64_Sym symbol = read(Elf64_Sym{}, table.sh_offset + i * sizeof(Elf64_Sym));
      const bool placed = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE;
      const bool is_local = i < table.sh_info;
      if (is_local && ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT) continue;
      (is_local ? names.private_variables : names.symbols)
          .push_back({name(table.sh_link, symbol.st_name), symbol.st_shndx != SHN_UNDEF,
                      ELF64_ST_BIND(symbol.st_info) == STB_WEAK,
                      ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT,
                      ELF64_ST_VISIBILITY(symbol.st_other) == STV_PROTECTED,
                      placed ? name(section_names, section(symbol.st_shndx).sh_name) : "",
                      symbol.st_value});
    }
  }
  return names;
}

}  // namespace foothill::driver
