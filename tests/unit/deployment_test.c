#include "model/deployment.h"

#include <criterion/criterion.h>

Test(deployment, a_removed_jar_takes_along_all_that_it_brought) {
    Jar removed = {.id = 0}, named = {.id = 1}, named_next = {.id = 2}, kept = {.id = 3};
    Jar nested = {.id = 4, .outer = &removed};
    Slot slots[] = {{.jar = &removed},
                    {.jar = &named, .named_by = &removed},
                    {.jar = &named_next, .named_by = &named},
                    {.jar = &nested},
                    {.jar = &kept}};
    Loader loader = {.slots = {slots, COUNT_OF(slots), COUNT_OF(slots)}};
    deployment_remove(&(Deployment){.loaders = {&loader, 1, 1}}, &removed);
    cr_assert_eq(loader.slots.count, 1);
    cr_assert_eq(slots[0].jar, &kept);
}
