//===- Records.h - The link stage's results, as bytes -----------*- C++ -*-===//
//
// For the cache alone. Only the executable that wrote an entry can find it, so
// there is no format to keep.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LINK_RECORDS_H
#define SCYTHE_LINK_RECORDS_H

#include "scythe/Link/Steps.h"
#include "llvm/ADT/STLExtras.h"

namespace scythe {

// The bindings stop the build when a type gains a field that is not listed.

template <typename Visitor>
void visitFields(KernelProperties &P, Visitor &Visit) {
  auto &[Name, Location, Source, Kind, Dimensions, Size, Alignment, SubGroup,
         Group, Hint, IDsFitInInt, LocalBytes] = P;
  Visit(Name, Location, Source, Kind, Dimensions, Size, Alignment, SubGroup,
        Group, Hint, IDsFitInInt, LocalBytes);
}

template <typename Visitor>
void visitFields(HostVariable &Variable, Visitor &Visit) {
  auto &[Symbol, Scope, Size, Alignment, InitialValue] = Variable;
  Visit(Symbol, Scope, Size, Alignment, InitialValue);
}

template <typename Visitor>
void visitFields(ImplicitArguments &Implicit, Visitor &Visit) {
  auto &[Variables, Failures] = Implicit;
  Visit(Variables, Failures);
}

template <typename Visitor>
void visitFields(Tuning &Tuned, Visitor &Visit) {
  auto &[Items, MinGroups, Captures] = Tuned;
  Visit(Items, MinGroups, Captures);
}

template <typename Visitor>
void visitFields(Variant &Kernel, Visitor &Visit) {
  auto &[Symbol, Properties, Aspects, Origins, OmittedBecause, LacksSize,
         Constants, SubGroupSize, ByPointer, ScratchSize, Usage, Implicit,
         PrefersLarge, Awaits, Tuned, TunedUsage] = Kernel;
  Visit(Symbol, Properties, Aspects, Origins, OmittedBecause, LacksSize,
        Constants, SubGroupSize, ByPointer, ScratchSize, Usage, Implicit,
        PrefersLarge, Awaits, Tuned, TunedUsage);
}

template <typename Visitor>
void visitFields(SplitModule &Part, Visitor &Visit) {
  auto &[Bitcode, Variants] = Part;
  Visit(Bitcode, Variants);
}

/// All but the device, which the reader knows.
template <typename Visitor>
void visitFields(Image &I, Visitor &Visit) {
  auto &[Dev, Kind, Bytes, BuildOptions, Variants, Flags] = I;
  Visit(Kind, Bytes, BuildOptions, Variants, Flags);
}

template <typename T>
inline constexpr bool IsPlainBytes =
    std::has_unique_object_representations_v<T> && !std::is_pointer_v<T>;

class RecordWriter {
public:
  template <typename... Types>
  void operator()(const Types &...Values) {
    (write(Values), ...);
  }

  std::string Bytes;

private:
  template <typename T>
  void write(const T &Value) {
    if constexpr (IsPlainBytes<T>)
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
    else
      visitFields(const_cast<T &>(Value), *this);
  }
  void write(const std::string &Text) {
    write(Text.size());
    Bytes += Text;
  }
  template <typename T>
  void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <typename T>
  void write(const std::vector<T> &Values) {
    write(Values.size());
    for (const T &Value : Values)
      write(Value);
  }
};

template <typename... Types>
std::string writeRecord(const Types &...Values) {
  RecordWriter Writer;
  Writer(Values...);
  return std::move(Writer.Bytes);
}

/// Trusts its input, which has passed the cache's checksum.
class RecordReader {
public:
  explicit RecordReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <typename... Types>
  void operator()(Types &...Values) {
    (read(Values), ...);
  }

private:
  llvm::StringRef take(size_t Size) {
    return std::exchange(Rest, Rest.substr(Size)).take_front(Size);
  }
  template <typename T>
  T take() {
    T Value = {};
    read(Value);
    return Value;
  }

  template <typename T>
  void read(T &Value) {
    if constexpr (IsPlainBytes<T>)
      llvm::copy(take(sizeof(T)), reinterpret_cast<char *>(&Value));
    else
      visitFields(Value, *this);
  }
  void read(std::string &Text) { Text = take(take<size_t>()); }
  template <typename T>
  void read(std::optional<T> &Value) {
    if (take<bool>())
      Value = take<T>();
  }
  template <typename T>
  void read(std::vector<T> &Values) {
    Values.resize(take<size_t>());
    for (T &Value : Values)
      read(Value);
  }

  llvm::StringRef Rest;
};

} // namespace scythe

#endif
