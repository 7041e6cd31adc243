#ifndef GIBBON_TRIGGER_H
#define GIBBON_TRIGGER_H

/* The GPIO pin that is high while a power trace is to be recorded. */
#define TRIGGER_PIN 1u

#endif
