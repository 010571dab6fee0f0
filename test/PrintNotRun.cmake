# Prints the file LOG, if there is one.

if(EXISTS "${LOG}")
  file(READ "${LOG}" notes)
  string(STRIP "${notes}" notes)
  string(REPLACE "\n" "\n  " notes "${notes}")
  message("\nCould not run on this machine:\n  ${notes}")
endif()
