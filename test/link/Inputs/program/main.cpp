#include "program.hpp"

int main() { return first() == 102 && second() == 123 ? 0 : 1; }
