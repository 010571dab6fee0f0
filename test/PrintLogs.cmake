# Prints the files SUMMARY and NOT_RUN, where they exist.

if(EXISTS "${SUMMARY}")
  file(READ "${SUMMARY}" tables)
  message("${tables}")
endif()

if(EXISTS "${NOT_RUN}")
  file(READ "${NOT_RUN}" notes)
  string(STRIP "${notes}" notes)
  string(REPLACE "\n" "\n  " notes "${notes}")
  message("\nCould not run on this machine:\n  ${notes}")
endif()
