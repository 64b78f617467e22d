/* Inputs, events and decisions as bytes. Like values stand together, which zstd codes better. */
#include "record/schema.h"

enum { SHIP_INPUT_SIZE = 5, VERDICT_BITS = 4 };

void put_input(Bytes *bytes, const RecordedInput *input)
{
    bytes->size = 0;
    bytes_reserve(bytes, sizeof(uint64_t) + SHIP_COUNT * SHIP_INPUT_SIZE + 2 * MAX_VARINT_SIZE);
    put_u64(bytes, input->simulation_hash);
    for (int i = 0; i < SHIP_COUNT; i++) {
        const ShipInput *ship = &input->input.ships[i];
        put_byte(bytes, (uint8_t)ship->move_x);
        put_byte(bytes, (uint8_t)ship->move_y);
        put_byte(bytes, (uint8_t)ship->aim_x);
        put_byte(bytes, (uint8_t)ship->aim_y);
        put_byte(bytes, ship->buttons);
    }
    put_varint(bytes, input->input.swarm_bots);
    put_varint(bytes, input->input.foresight);
}

bool take_input(Cursor cursor, RecordedInput *input)
{
    *input = (RecordedInput){.simulation_hash = take_u64(&cursor)};
    for (int i = 0; i < SHIP_COUNT; i++) {
        ShipInput *ship = &input->input.ships[i];
        ship->move_x = (int8_t)take_byte(&cursor);
        ship->move_y = (int8_t)take_byte(&cursor);
        ship->aim_x = (int8_t)take_byte(&cursor);
        ship->aim_y = (int8_t)take_byte(&cursor);
        ship->buttons = take_byte(&cursor);
    }
    input->input.swarm_bots = (uint32_t)take_varint(&cursor, MAX_BOTS);
    if (cursor.left)
        input->input.foresight = (uint32_t)take_varint(&cursor, MAX_FORESIGHT);
    return !cursor.failed;
}

void put_events(Bytes *bytes, const Event *events, uint32_t count)
{
    bytes->size = 0;
    bytes_reserve(bytes, (size_t)count * (2 + 3 * MAX_VARINT_SIZE));
    for (const Event *event = events; event < events + count; event++) {
        put_byte(bytes, event->type);
        put_byte(bytes, event->kind);
        put_signed(bytes, event->value);
        put_signed(bytes, event->x);
        put_signed(bytes, event->y);
    }
}

uint32_t take_events(Cursor cursor, Event events[MAX_EVENTS])
{
    uint32_t count = 0;
    while (cursor.left > 0 && count < MAX_EVENTS) {
        Event *event = &events[count];
        event->type = take_byte(&cursor);
        event->kind = take_byte(&cursor);
        event->value = (int32_t)take_signed(&cursor, INT32_MAX);
        event->x = (int32_t)take_signed(&cursor, MAX_POSITION - 1);
        event->y = (int32_t)take_signed(&cursor, MAX_POSITION - 1);
        count += !cursor.failed && event->type < EVENT_TYPE_COUNT && event->kind < KIND_COUNT;
    }
    return count;
}

void put_decisions(Bytes *bytes, const Decision *decisions, uint32_t count)
{
    bytes->size = 0;
    bytes_reserve(bytes, ((size_t)count + 1) * (1 + MAX_VARINT_SIZE));
    put_varint(bytes, count);
    for (uint32_t i = 0; i < count; i++)
        put_byte(bytes, (uint8_t)(decisions[i].request << VERDICT_BITS | decisions[i].verdict));
    int64_t row = 0;
    for (uint32_t i = 0; i < count; i++) {
        put_signed(bytes, decisions[i].row - row);
        row = decisions[i].row;
    }
}

DecisionReader decisions_begin(Cursor cursor)
{
    size_t count = (size_t)take_varint(&cursor, TD_MAX_RECORD_SIZE);
    if (cursor.failed || count > cursor.left)
        return (DecisionReader){0};
    return (DecisionReader){
        .codes = {.at = cursor.at, .left = count},
        .rows = {.at = cursor.at + count, .left = cursor.left - count},
    };
}

bool decisions_next(DecisionReader *reader, Decision *decision)
{
    while (reader->codes.left > 0) {
        uint8_t code = take_byte(&reader->codes);
        reader->row += (uint32_t)take_signed(&reader->rows, TD_MAX_ROWS);
        if (reader->rows.failed)
            return false;
        *decision = (Decision){reader->row, code >> VERDICT_BITS, code % (1 << VERDICT_BITS)};
        if (decision->request < REQUEST_TYPE_COUNT && decision->verdict < VERDICT_COUNT)
            return true;
    }
    return false;
}
