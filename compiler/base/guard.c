/* Keeps two lists for the work in progress on this thread, its blocks and its held resources, to undo both. */
#include "base/guard.h"

#include <assert.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#if defined(_MSC_VER)
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

typedef struct block {
    struct block *next;
    struct block **link; /* What points to this block. NULL once no guard tracks it. */
    uint64_t bytes[];
} block;

typedef struct guard {
    jmp_buf start;
    block *blocks;
} guard;

typedef struct held_resource {
    struct held_resource *next;
    const guard *owner;
    void *resource;
    void (*release)(void *resource);
} held_resource;

static THREAD_LOCAL guard *innermost;
static THREAD_LOCAL held_resource *holdings; /* The latest comes first. */

static bool completes(guard *own, void (*work)(void *user), void *user)
{
    if (setjmp(own->start) != 0)
        return false;
    work(user);
    return true;
}

bool run_guarded(void (*work)(void *user), void *user)
{
    guard *outer = innermost;
    guard own = {.blocks = NULL};
    innermost = &own;
    bool is_complete = completes(&own, work, user);
    innermost = outer;
    assert(!holdings || holdings->owner != &own);

    for (block *item = own.blocks, *next; item; item = next) {
        next = item->next;
        item->link = NULL;
        if (!is_complete)
            free(item);
    }
    return is_complete;
}

void out_of_memory(void)
{
    if (!innermost)
        abort(); /* Only tests work without a guard. */
    /* Before the jump, while resources on the stack still exist. */
    while (holdings && holdings->owner == innermost)
        release_held(holdings->resource);
    longjmp(innermost->start, 1);
}

void *allocate_block(size_t size)
{
    block *item = malloc(sizeof *item + size);
    if (!item)
        out_of_memory();
    item->link = NULL;
    if (innermost) {
        item->next = innermost->blocks;
        if (item->next)
            item->next->link = &item->next;
        item->link = &innermost->blocks;
        innermost->blocks = item;
    }
    return item->bytes;
}

void free_block(void *bytes)
{
    block *item = (void *)((char *)bytes - offsetof(block, bytes));
    if (item->link) {
        *item->link = item->next;
        if (item->next)
            item->next->link = item->link;
    }
    free(item);
}

void hold(void *resource, void (*release)(void *resource))
{
    assert(resource);
    held_resource *held = malloc(sizeof *held);
    if (!held) {
        release(resource);
        out_of_memory();
    }
    *held = (held_resource){holdings, innermost, resource, release};
    holdings = held;
}

void release_held(void *resource)
{
    for (held_resource **link = &holdings; *link; link = &(*link)->next) {
        held_resource *held = *link;
        if (held->resource == resource) {
            *link = held->next;
            held->release(resource);
            free(held);
            return;
        }
    }
    assert(!resource);
}
