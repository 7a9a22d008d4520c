enable_language(CXX)
find_package(absl CONFIG REQUIRED)
find_package(gflags CONFIG REQUIRED)

add_executable(bench main.cc states.cc variables.cc work.c)
target_compile_features(bench PRIVATE cxx_std_17)
target_link_libraries(bench PRIVATE cvarc_compiler absl::flags absl::flags_reflection gflags)
cvarc_configure_target(bench)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Four programs whose sizes show what the runtime adds.
foreach(use nothing walk load everything)
    add_executable(size_${use} size.c)
    target_compile_definitions(size_${use} PRIVATE USE_${use})
    target_link_libraries(size_${use} PRIVATE cvarc::runtime)
    cvarc_configure_target(size_${use})
    add_dependencies(bench size_${use})
endforeach()
target_link_options(size_everything PRIVATE "LINKER:--whole-archive,$<TARGET_FILE:cvarc::runtime>,--no-whole-archive")
