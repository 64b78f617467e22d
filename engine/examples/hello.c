/* Two sections on two threads. One asks the other to print "world", and both exit. */
#include <stdio.h>
#include <tandem/core.h>

typedef struct {
    char text[16];
} Print;
typedef struct {
    int characters;
} Printed;
TD_REQUEST(Print, Printed);

typedef struct {
    FILE *out;
} Printer;

static void on_print(TdContext *cx, Printer *printer, const Print *print)
{
    TD_REPLY(cx, Print, {.characters = fprintf(printer->out, "%s\n", print->text)});
    td_exit(cx);
}
TD_SECTION(Printer, TD_ON(Print, on_print));

typedef struct {
    TdAddress printer;
    bool acknowledged;
} Greeter;

static void greet(TdContext *cx, Greeter *greeter)
{
    printf("hello ");
    TD_SEND(cx, greeter->printer, Print, {.text = "world"});
}

static void on_printed(TdContext *cx, Greeter *greeter, const Printed *printed)
{
    greeter->acknowledged = printed->characters > 0;
    td_exit(cx);
}
TD_SECTION(Greeter, TD_ON_START(greet), TD_ON(Printed, on_printed));

int main(void)
{
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2}, NULL);
    TdContext *cx = td_pool_context(pool);
    Printer printer = {.out = stdout};
    Greeter greeter = {.printer = TD_SPAWN(cx, Printer, &printer, {.thread = 1})};
    TD_SPAWN(cx, Greeter, &greeter, {.thread = 0});
    bool ran = td_pool_run(pool, NULL);
    td_pool_destroy(pool);
    return ran && greeter.acknowledged ? 0 : 1;
}
