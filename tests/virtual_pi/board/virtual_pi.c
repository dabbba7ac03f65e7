// SPDX-License-Identifier: GPL-2.0
/*
 * The parts of a Pi 5 that tablebox looks for, under the kernel's own GPIO, I2C and PWM layers.
 *
 * Whatever happens on them goes to QEMU's debug console as "MICROSECONDS KIND DETAILS" lines,
 * so the host keeps it, in order, through a power cut. wire.py reads them.
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/irq.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/pwm.h>
#include <linux/seq_file.h>
#include <linux/version.h>

#define DEBUG_CONSOLE 0xe9
#define LINES 54
#define OLED 0x3c

static DEFINE_MUTEX(wire_lock);

static __printf(1, 2) void report(const char *format, ...)
{
	static char line[16384];
	va_list details;
	int length;

	mutex_lock(&wire_lock);
	length = sprintf(line, "%lld ", ktime_to_us(ktime_get()));
	va_start(details, format);
	length += vscnprintf(line + length, sizeof(line) - length - 1, format, details);
	va_end(details);
	line[length++] = '\n';
	outsb(DEBUG_CONSOLE, line, length);
	mutex_unlock(&wire_lock);
}

/* /dev/status takes the service's standard output, so that it falls in among the rest. */

static ssize_t status_write(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	char *text = memdup_user_nul(from, size);

	if (IS_ERR(text))
		return PTR_ERR(text);
	report("status %s", strim(text));
	kfree(text);
	return size;
}

static const struct file_operations status_operations = { .write = status_write };
static struct miscdevice status = { MISC_DYNAMIC_MINOR, "status", &status_operations };

/* GPIO. An input is high only while it is pulled up and nothing grounds it. */

static unsigned long grounded, pulled_up, outputs, driven_high;
static int first_irq;

static int line_get(struct gpio_chip *chip, unsigned int line)
{
	if (test_bit(line, &outputs))
		return test_bit(line, &driven_high);
	return test_bit(line, &pulled_up) && !test_bit(line, &grounded);
}

static void line_set(struct gpio_chip *chip, unsigned int line, int high)
{
	assign_bit(line, &driven_high, high);
	report("gpio %u %d", line, !!high);
}

static int line_input(struct gpio_chip *chip, unsigned int line)
{
	if (test_and_clear_bit(line, &outputs))
		line_set(chip, line, 0);
	return 0;
}

static int line_output(struct gpio_chip *chip, unsigned int line, int high)
{
	set_bit(line, &outputs);
	line_set(chip, line, high);
	return 0;
}

static int line_direction(struct gpio_chip *chip, unsigned int line)
{
	return test_bit(line, &outputs) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int line_configure(struct gpio_chip *chip, unsigned int line, unsigned long config)
{
	enum pin_config_param wish = pinconf_to_config_param(config);

	if (wish != PIN_CONFIG_BIAS_PULL_UP && wish != PIN_CONFIG_BIAS_PULL_DOWN &&
	    wish != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	assign_bit(line, &pulled_up, wish == PIN_CONFIG_BIAS_PULL_UP);
	return 0;
}

static int line_irq(struct gpio_chip *chip, unsigned int line)
{
	return first_irq + line;
}

/* A Pi 5 has other chips too, and on some kernels they come first. */
static struct gpio_chip other_chip = { .label = "gpio-brcmstb@107d508500", .base = -1, .ngpio = 32 };
static struct gpio_chip header = {
	.label = "pinctrl-rp1", .base = -1, .ngpio = LINES, .can_sleep = true,
	.get = line_get, .set = line_set, .get_direction = line_direction,
	.direction_input = line_input, .direction_output = line_output,
	.set_config = line_configure, .to_irq = line_irq,
};

static int set_grounded(const char *text, const struct kernel_param *parameter)
{
	unsigned long before = grounded, changed, line;
	int error = param_set_ulong(text, parameter);

	changed = (before ^ grounded) & pulled_up & ~outputs;
	report("grounded %lu", grounded);
	for_each_set_bit(line, &changed, LINES) {
		int edge = line_get(&header, line) ? IRQ_TYPE_EDGE_RISING : IRQ_TYPE_EDGE_FALLING;

		if (irq_has_action(first_irq + line) && irq_get_trigger_type(first_irq + line) & edge)
			generic_handle_irq_safe(first_irq + line);
	}
	return error;
}
module_param_call(grounded, set_grounded, param_get_ulong, &grounded, 0644);
MODULE_PARM_DESC(grounded, "A bit for each line that a switch holds to ground");

static void irq_ignore(struct irq_data *irq) {}
static int irq_any_type(struct irq_data *irq, unsigned int type) { return 0; }
static struct irq_chip edges = {
	.name = "virtual-pi", .irq_mask = irq_ignore, .irq_unmask = irq_ignore,
	.irq_set_type = irq_any_type,
};

/* I2C bus 1, at 400 kHz, with a panel on it. */

static int bus_transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		ktime_t sent_at = ktime_add_ns(ktime_get(), (message->len + 1) * 9 * 2500);
		char *hex;

		if (message->addr != OLED)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
			continue;
		}
		hex = kzalloc(2 * message->len + 1, GFP_KERNEL);
		if (!hex)
			return -ENOMEM;
		bin2hex(hex, message->buf, message->len);
		report("i2c %s", hex);
		kfree(hex);
		set_current_state(TASK_UNINTERRUPTIBLE);
		schedule_hrtimeout(&sent_at, HRTIMER_MODE_ABS);
	}
	return count;
}

static u32 bus_functions(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm bus_algorithm = {
	.master_xfer = bus_transfer, .functionality = bus_functions,
};
static struct i2c_adapter bus = { .name = "Virtual Pi", .nr = 1, .algo = &bus_algorithm };

/* PWM. The fan's block looks just like the header's. */

static struct pwm_chip *fan_pwm, *header_pwm;
static struct platform_device *fan_block, *header_block;

static int pwm_set(struct pwm_chip *chip, struct pwm_device *pwm, const struct pwm_state *state)
{
	report("%s %u %llu %llu", chip == fan_pwm ? "fan" : "pwm", pwm->hwpwm, state->period,
	       state->enabled ? state->duty_cycle : 0);
	return 0;
}

static const struct pwm_ops pwm_operations = { .apply = pwm_set };

static int add_pwm(struct platform_device **block, struct pwm_chip **chip, const char *name)
{
	*block = platform_device_register_simple(name, PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(*block))
		return PTR_ERR(*block);
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 9, 0)
	*chip = pwmchip_alloc(&(*block)->dev, 4, 0);
#else
	*chip = kmemdup(&(struct pwm_chip){ .dev = &(*block)->dev, .npwm = 4 }, sizeof(**chip),
			GFP_KERNEL);
#endif
	if (IS_ERR_OR_NULL(*chip))
		return -ENOMEM;
	(*chip)->ops = &pwm_operations;
	return pwmchip_add(*chip);
}

/* What config.txt switches on. The initramfs writes these, and a check may do so later. */

static bool has_i2c, has_pwm;

static int set_i2c(const char *text, const struct kernel_param *parameter)
{
	bool had = has_i2c;
	int error = param_set_bool(text, parameter);

	if (had && !has_i2c)
		i2c_del_adapter(&bus);
	return has_i2c && !had ? i2c_add_numbered_adapter(&bus) : error;
}
module_param_call(i2c, set_i2c, param_get_bool, &has_i2c, 0644);

static int set_pwm(const char *text, const struct kernel_param *parameter)
{
	bool had = has_pwm;
	int error = param_set_bool(text, parameter);

	if (had && !has_pwm) {
		pwmchip_remove(header_pwm);
		platform_device_unregister(header_block);
	}
	return has_pwm && !had ? add_pwm(&header_block, &header_pwm, "1f00098000.pwm") : error;
}
module_param_call(pwm, set_pwm, param_get_bool, &has_pwm, 0644);

/* The board's name and revision, where a device tree would put them. */

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi 5 Model B Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	return seq_write(file, "\x00\xc0\x41\x70", 4);
}

static int __init board_init(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);
	int line;

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	first_irq = irq_alloc_descs(-1, 256, LINES, NUMA_NO_NODE);
	if (first_irq < 0)
		return first_irq;
	for (line = 0; line < LINES; line++) {
		irq_set_chip_and_handler(first_irq + line, &edges, handle_simple_irq);
		irq_clear_status_flags(first_irq + line, IRQ_NOREQUEST);
	}
	return misc_register(&status) ?: gpiochip_add_data(&other_chip, NULL) ?:
	       gpiochip_add_data(&header, NULL) ?: add_pwm(&fan_block, &fan_pwm, "1f0009c000.pwm");
}
module_init(board_init);
MODULE_LICENSE("GPL");
