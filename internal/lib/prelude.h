// The types, constants and protocols that every area of the library uses.

#define NULL ((void *)0)
#define nil NULL
#define Nil NULL
#define YES __objc_yes
#define NO __objc_no
#define TRUE 1
#define FALSE 0
#define true 1
#define false 0
#define bool _Bool

typedef signed char int8_t, SInt8, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, u_int8_t, uint_least8_t, uint_fast8_t, u_char, UInt8, Byte, Boolean;
typedef short int16_t, SInt16, int_least16_t, int_fast16_t;
typedef unsigned short uint16_t, u_int16_t, uint_least16_t, uint_fast16_t, ushort, UInt16, unichar, UniChar;
typedef int int32_t, SInt32, int_least32_t, int_fast32_t, OSStatus, pid_t, wchar_t, kern_return_t;
typedef unsigned int uint32_t, u_int32_t, uint_least32_t, uint_fast32_t, u_int, uint, UInt32, useconds_t;
typedef long long int64_t, SInt64, int_least64_t, int_fast64_t, off_t;
typedef unsigned long long uint64_t, u_int64_t, uint_least64_t, uint_fast64_t, UInt64;
typedef long intptr_t, intmax_t, ptrdiff_t, ssize_t, time_t, __darwin_time_t, NSInteger, CFIndex;
typedef unsigned long uintptr_t, uintmax_t, size_t, u_long, clock_t, NSUInteger, CFOptionFlags, CFHashCode, CFTypeID;
typedef signed char __int8_t;
typedef unsigned char __uint8_t, UTF8Char;
typedef short __int16_t;
typedef unsigned short __uint16_t, u_short, mode_t, UTF16Char;
typedef int __int32_t, errno_t, boolean_t, integer_t;
typedef unsigned int __uint32_t, natural_t, uid_t, gid_t, socklen_t, UTF32Char, FourCharCode, OSType;
typedef long long __int64_t, quad_t;
typedef unsigned long long __uint64_t, u_quad_t;
typedef unsigned long vm_size_t, vm_address_t, vm_offset_t, rsize_t;
typedef float Float32;
typedef double Float64, CGFloat, NSTimeInterval, CFTimeInterval, CFAbsoluteTime;
typedef _Bool BOOL;
typedef id (*IMP)(id, SEL, ...);

#define CHAR_BIT 8
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-9223372036854775807L - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-9223372036854775807LL - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LLONG_MIN
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define INTPTR_MAX LONG_MAX
#define UINTPTR_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define SIZE_T_MAX ULONG_MAX
#define SSIZE_MAX LONG_MAX
#define LONG_LONG_MAX LLONG_MAX
#define LONG_LONG_MIN LLONG_MIN
#define ULONG_LONG_MAX ULLONG_MAX
#define PATH_MAX 1024
#define alignof _Alignof
#define alignas _Alignas
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL
#define NSIntegerMin LONG_MIN
#define NSIntegerMax LONG_MAX
#define NSUIntegerMax ULONG_MAX
#define NSNotFound NSIntegerMax
#define FLT_MAX 3.40282347e+38F
#define FLT_MIN 1.17549435e-38F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-16
#define MAXFLOAT FLT_MAX
#define CGFLOAT_MAX DBL_MAX
#define CGFLOAT_MIN DBL_MIN

#define MIN(a, b) ({ __typeof__(a) __min_a = (a); __typeof__(b) __min_b = (b); __min_a < __min_b ? __min_a : __min_b; })
#define MAX(a, b) ({ __typeof__(a) __max_a = (a); __typeof__(b) __max_b = (b); __max_a < __max_b ? __max_b : __max_a; })
#define ABS(a) ({ __typeof__(a) __abs_a = (a); __abs_a < 0 ? -__abs_a : __abs_a; })

typedef struct _NSZone NSZone;
typedef struct _NSRange { NSUInteger location, length; } NSRange, *NSRangePointer;
typedef NS_ENUM(NSInteger, NSComparisonResult) { NSOrderedAscending = -1, NSOrderedSame, NSOrderedDescending };
typedef NSComparisonResult (^NSComparator)(id a, id b);
typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) { NSEnumerationConcurrent = 1, NSEnumerationReverse = 2 };
typedef struct { unsigned long state; id __unsafe_unretained *itemsPtr; unsigned long *mutationsPtr; unsigned long extra[5]; } NSFastEnumerationState;

typedef const void *CFTypeRef;
typedef const struct __CFAllocator *CFAllocatorRef;
typedef const struct __CFString *CFStringRef;
typedef const struct __CFArray *CFArrayRef;
typedef const struct __CFDictionary *CFDictionaryRef;
#define kCFAllocatorDefault ((CFAllocatorRef)0)
#define CFAllocatorGetDefault() kCFAllocatorDefault
#define CFSTR(text) ((__bridge CFStringRef)@text)

@protocol NSObject
@end
@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end
@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end
@protocol NSCoding
- (void)encodeWithCoder:(NSCoder *)coder;
- (instancetype)initWithCoder:(NSCoder *)coder;
@end
@protocol NSSecureCoding <NSCoding>
@end
@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)length;
@end
